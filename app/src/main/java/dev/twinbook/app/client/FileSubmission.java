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

/** Sends JSON Lines in order, one batch at a time, until each command has its final reply. */
public final class FileSubmission {
    private final BatchSender sender;
    private final Duration timeout;

    /** @param timeout how long to keep trying while no command gets its final reply */
    public FileSubmission(HttpCalls api, Duration timeout) {
        this.sender = new BatchSender(api.nodes());
        this.timeout = timeout;
    }

    /**
     * Hands over each batch's replies, in the order of the lines.
     *
     * @throws Failure if no node answers the first request, or timeout runs out. In that case the last replies handed
     *     over may be {@code retry} or {@code pending}.
     */
    public void run(InputStream lines, Consumer<List<JsonNode>> replies) throws IOException {
        LineReader reader = new LineReader(lines);
        for (List<CommandLineEntry> batch = reader.nextBatch(); !batch.isEmpty(); batch = reader.nextBatch()) {
            List<OpenCommand> commands = batch.stream().map(OpenCommand::of).toList();
            List<OpenCommand> open = settle(commands);
            replies.accept(commands.stream().map(OpenCommand::reply).toList());
            if (!open.isEmpty()) {
                throw Failure.unreachable(
                        "line %d has no final reply after %d s (%s); it is safe to submit the same input again"
                                .formatted(
                                        open.get(0).line().number(),
                                        timeout.toSeconds(),
                                        open.get(0).reply().path("message").asText("it is pending")));
            }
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

    /** Returns the commands that are still open when timeout runs out. */
    private List<OpenCommand> settle(List<OpenCommand> commands) {
        List<OpenCommand> open = stillOpen(commands);
        Backoff backoff = new Backoff();
        MonotonicTime progressedAt = MonotonicTime.now();
        while (!open.isEmpty()) {
            Precedence precedence = new Precedence();
            send(
                    open.stream()
                            .takeWhile(
                                    command -> precedence.admits(command.line().footprint()))
                            .toList(),
                    sender::send);
            int before = open.size();
            open = stillOpen(open);
            if (open.size() < before) {
                progressedAt = MonotonicTime.now();
            } else if (progressedAt.isOlderThan(timeout)) {
                break;
            }
            backoff.pace(open.size() < before);
        }
        return open;
    }

    private void send(List<OpenCommand> commands, Consumer<List<PendingCommand>> call) {
        try {
            call.accept(commands.stream().map(OpenCommand::pending).toList());
        } catch (TwinbookException refused) {
            throw Failure.usage(String.valueOf(refused.getMessage()));
        }
        if (!sender.hasReached()) {
            throw Failure.unreachable(commands.get(0).reply().path("message").asText());
        }
    }

    private static List<OpenCommand> stillOpen(List<OpenCommand> commands) {
        return commands.stream().filter(command -> !command.pending().isFinal()).toList();
    }

    private record OpenCommand(CommandLineEntry line, PendingCommand pending) {
        static OpenCommand of(CommandLineEntry line) {
            PendingCommand pending = new PendingCommand(line.id(), line.json());
            if (line.fault() != null) {
                pending.refuse(line.fault());
            }
            return new OpenCommand(line, pending);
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
