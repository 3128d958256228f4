package dev.twinbook.app.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.client.Backoff;
import dev.twinbook.client.BatchSender;
import dev.twinbook.client.PendingCommand;
import dev.twinbook.client.TwinbookException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.json.CommandJson;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Sends JSON Lines in order, until each command has its final reply. It reads on past pending ones. */
public final class FileSubmission {
    /** Replies go out in order, so all lines after the oldest open one are held in memory. */
    private static final int MAX_HELD_LINES = 50_000;

    private static final long MAX_HELD_BYTES = 16 << 20;

    private final BatchSender sender;
    private final Duration timeout;

    private final Predicate<PendingCommand> isDone;

    /** @param timeout how long to keep trying while no command gets its final reply */
    public FileSubmission(HttpCalls api, Duration timeout) {
        this(api, timeout, PendingCommand::isFinal);
    }

    /** One that hands over a {@code pending} reply too, where that may last for days. */
    public static FileSubmission notAwaitingApprovals(HttpCalls api, Duration timeout) {
        return new FileSubmission(api, timeout, command -> command.isFinal() || awaitsApproval(command));
    }

    private static boolean awaitsApproval(PendingCommand command) {
        return command.reply().path("reason").asText().equals("awaiting_approval");
    }

    private FileSubmission(HttpCalls api, Duration timeout, Predicate<PendingCommand> isDone) {
        this.isDone = isDone;
        this.sender = new BatchSender(api.nodes());
        this.timeout = timeout;
    }

    /**
     * Hands over the replies, in the order of the lines.
     *
     * @throws Failure if no node answers the first request, or timeout runs out. In that case the last replies handed
     *     over may be {@code retry} or {@code pending}.
     */
    public void run(InputStream lines, Consumer<List<JsonNode>> replies) throws IOException {
        run(lines, replies, line -> {});
    }

    /** @param awaitingApproval gets the number of each line whose approval holds up the replies, once */
    public void run(InputStream lines, Consumer<List<JsonNode>> replies, LongConsumer awaitingApproval)
            throws IOException {
        long reportedLine = 0;
        LineReader reader = new LineReader(lines);
        List<OpenCommand> held = new ArrayList<>();
        Backoff backoff = new Backoff();
        MonotonicTime progressedAt = MonotonicTime.now();
        while (true) {
            boolean progressed = false;
            if (mayReadOn(held)) {
                List<CommandLineEntry> batch = reader.nextBatch(held.isEmpty());
                batch.forEach(line -> held.add(OpenCommand.of(line)));
                progressed = !batch.isEmpty();
            }
            if (held.isEmpty()) {
                return;
            }
            progressed |= advance(stillOpen(held));
            handOver(
                    held.subList(0, (int) held.stream()
                            .takeWhile(command -> isDone.test(command.pending()))
                            .count()),
                    replies);
            if (!held.isEmpty()
                    && held.get(0).line().number() > reportedLine
                    && awaitsApproval(held.get(0).pending())) {
                reportedLine = held.get(0).line().number();
                awaitingApproval.accept(reportedLine);
            }
            if (progressed) {
                progressedAt = MonotonicTime.now();
            } else if (progressedAt.isOlderThan(timeout)) {
                OpenCommand oldest = held.get(0);
                handOver(held, replies);
                throw Failure.unreachable(
                        "line %d has no final reply after %d s (%s); it is safe to submit the same input again"
                                .formatted(
                                        oldest.line().number(),
                                        timeout.toSeconds(),
                                        oldest.reply().path("message").asText("it is pending")));
            }
            backoff.pace(progressed);
        }
    }

    private static boolean mayReadOn(List<OpenCommand> held) {
        return held.size() < MAX_HELD_LINES
                && held.stream().noneMatch(OpenCommand::isUnsent)
                && held.stream()
                                .mapToLong(command -> command.line().json().length)
                                .sum()
                        < MAX_HELD_BYTES;
    }

    private static void handOver(List<OpenCommand> commands, Consumer<List<JsonNode>> replies) {
        if (!commands.isEmpty()) {
            replies.accept(commands.stream().map(OpenCommand::reply).toList());
            commands.clear();
        }
    }

    /**
     * The replies that the lines would get now. They go in one request, so that each sees the earlier ones.
     *
     * @throws Failure if they do not fit in one, or if no node has answered them all when timeout runs out
     */
    public List<JsonNode> dryRun(InputStream lines) throws IOException {
        List<OpenCommand> commands = readAll(new LineReader(lines));
        List<OpenCommand> readable = stillOpen(commands);
        Backoff backoff = new Backoff();
        MonotonicTime started = MonotonicTime.now();
        while (readable.stream().anyMatch(command -> command.pending().needsRetry())) {
            if (started.isOlderThan(timeout)) {
                throw Failure.unreachable("the dry run has no answer after " + timeout.toSeconds() + " s");
            }
            send(readable, sender::dryRun);
            backoff.pace(
                    readable.stream().noneMatch(command -> command.pending().needsRetry()));
        }
        return commands.stream().map(OpenCommand::reply).toList();
    }

    private static List<OpenCommand> readAll(LineReader reader) throws IOException {
        List<OpenCommand> commands = new ArrayList<>();
        long bytes = 0;
        for (List<CommandLineEntry> batch = reader.nextBatch(); !batch.isEmpty(); batch = reader.nextBatch()) {
            batch.forEach(line -> commands.add(OpenCommand.of(line)));
            bytes += batch.stream().mapToLong(line -> line.json().length).sum();
            if (commands.size() > CommandJson.MAX_COMMANDS || bytes > CommandLimits.JSON_BYTES) {
                throw Failure.usage("a dry run takes at most %d commands and %d MiB; split the file"
                        .formatted(CommandJson.MAX_COMMANDS, CommandLimits.JSON_BYTES >> 20));
            }
        }
        return commands;
    }

    /** Sends the lines whose turn it is, or else asks about the oldest pending ones. Tells whether any got further. */
    private boolean advance(List<OpenCommand> open) {
        Precedence precedence = new Precedence();
        List<OpenCommand> unsent = open.stream()
                .takeWhile(command -> precedence.admits(command.line().footprint()))
                .filter(OpenCommand::isUnsent)
                .toList();
        send(unsent, sender::send);
        if (!unsent.stream().allMatch(OpenCommand::isUnsent)) {
            return true;
        }
        List<OpenCommand> pending = new ArrayList<>();
        long bytes = 0;
        for (OpenCommand command : open) {
            if (!command.isUnsent() && pending.size() < LineReader.BATCH_LINES && bytes < LineReader.BATCH_BYTES) {
                pending.add(command);
                bytes += command.line().json().length;
            }
        }
        send(pending, sender::send);
        return stillOpen(pending).size() < pending.size();
    }

    private void send(List<OpenCommand> commands, Consumer<List<PendingCommand>> call) {
        if (commands.isEmpty()) {
            return;
        }
        try {
            call.accept(commands.stream().map(OpenCommand::pending).toList());
        } catch (TwinbookException refused) {
            throw Failure.usage(String.valueOf(refused.getMessage()));
        }
        if (!sender.hasReached()) {
            throw Failure.unreachable(commands.get(0).reply().path("message").asText());
        }
    }

    private List<OpenCommand> stillOpen(List<OpenCommand> commands) {
        return commands.stream()
                .filter(command -> !isDone.test(command.pending()))
                .toList();
    }

    private record OpenCommand(CommandLineEntry line, PendingCommand pending) {
        static OpenCommand of(CommandLineEntry line) {
            PendingCommand pending = new PendingCommand(line.id(), line.json());
            if (line.fault() != null) {
                pending.refuse(line.fault());
            }
            return new OpenCommand(line, pending);
        }

        boolean isUnsent() {
            return pending.needsRetry();
        }

        JsonNode reply() {
            ObjectNode reply = pending.reply();
            return reply.path("reason").asText().equals("invalid")
                    ? reply.deepCopy()
                            .put(
                                    "message",
                                    "line " + line.number() + ": "
                                            + reply.path("message").asText())
                    : reply;
        }
    }
}
