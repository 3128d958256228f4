package dev.twinbook.app.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Sends JSON Lines in order, one batch at a time, until each command has its final reply. */
public final class Submission {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);

    private final Api api;
    private final Duration patience;
    private boolean reached;

    /** @param patience how long to keep trying while no command gets its final reply */
    public Submission(Api api, Duration patience) {
        this.api = api;
        this.patience = patience;
    }

    /**
     * Hands over each batch's replies, in the order of the lines.
     *
     * @throws Failure if no node answers the first request, or patience runs out. In that case the last replies handed
     *     over may be {@code retry} or {@code pending}.
     */
    public void run(InputStream lines, Consumer<List<JsonNode>> replies) throws IOException {
        LineReader reader = new LineReader(lines);
        for (List<Line> batch = reader.nextBatch(); !batch.isEmpty(); batch = reader.nextBatch()) {
            List<Command> commands = batch.stream().map(Command::new).toList();
            List<Command> open = settle(commands);
            replies.accept(
                    commands.stream().<JsonNode>map(command -> command.reply).toList());
            if (!open.isEmpty()) {
                throw Failure.unreachable(
                        "line %d has no final reply after %d s (%s); it is safe to submit the same input again"
                                .formatted(
                                        open.get(0).line.number(),
                                        patience.toSeconds(),
                                        open.get(0).reply.path("message").asText("it is pending")));
            }
        }
    }

    /** Returns the commands that are still open when patience runs out. */
    private List<Command> settle(List<Command> commands) {
        List<Command> open = stillOpen(commands);
        Duration pause = FIRST_PAUSE;
        long progressed = System.nanoTime();
        while (!open.isEmpty()) {
            send(open);
            int before = open.size();
            open = stillOpen(open);
            if (open.size() < before) {
                progressed = System.nanoTime();
                pause = FIRST_PAUSE;
            } else if (System.nanoTime() - progressed > patience.toNanos()) {
                break;
            } else {
                LockSupport.parkNanos(pause.toNanos());
                pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
            }
        }
        return open;
    }

    private void send(List<Command> commands) {
        Api.Answer answer;
        try {
            answer = api.post("/v1/commands", array(commands));
        } catch (Failure unreachable) {
            if (!reached) {
                throw unreachable;
            }
            commands.forEach(command -> command.unanswered(String.valueOf(unreachable.getMessage())));
            return;
        }
        reached = true;
        if (answer.body().isArray() && answer.body().size() == commands.size()) {
            for (int i = 0; i < commands.size(); i++) {
                commands.get(i).answered((ObjectNode) answer.body().get(i));
            }
        } else if (answer.isTemporary()) {
            commands.forEach(command -> command.unanswered(answer.problem()));
        } else if (answer.status() == 400 || answer.status() == 413) {
            isolate(commands, answer.problem());
        } else {
            throw Failure.usage(answer.problem());
        }
    }

    /** One line, too deep or too large, has had the whole request refused. Halving finds it. */
    private void isolate(List<Command> commands, String problem) {
        if (commands.size() == 1) {
            commands.get(0).refuse(problem);
            return;
        }
        List<Command> firstHalf = commands.subList(0, commands.size() / 2);
        send(firstHalf);
        if (firstHalf.stream().noneMatch(command -> command.is("retry"))) {
            send(commands.subList(firstHalf.size(), commands.size()));
        }
    }

    private static List<Command> stillOpen(List<Command> commands) {
        return commands.stream()
                .filter(command -> command.is("retry") || command.is("pending"))
                .toList();
    }

    private static byte[] array(List<Command> commands) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Command command : commands) {
            body.write(body.size() == 0 ? '[' : ',');
            body.writeBytes(command.line.json());
        }
        body.write(']');
        return body.toByteArray();
    }

    /** A line and its reply so far. */
    private static final class Command {
        final Line line;
        ObjectNode reply;
        boolean firstSentHere;

        Command(Line line) {
            this.line = line;
            this.reply = ownReply("retry", "unavailable", "not sent yet");
            if (line.fault() != null) {
                refuse(line.fault());
            }
        }

        boolean is(String status) {
            return reply.path("status").asText().equals(status);
        }

        void answered(ObjectNode answer) {
            reply = answer;
            firstSentHere |= is("pending") && !answer.has("duplicate");
            if (firstSentHere) {
                // Asking again about a pending command does not make it the user's duplicate.
                answer.remove("duplicate");
            }
            if (answer.path("reason").asText().equals("invalid")) {
                answer.put(
                        "message",
                        "line " + line.number() + ": " + answer.path("message").asText());
            }
        }

        void unanswered(String problem) {
            if (!is("pending")) {
                reply = ownReply("retry", "unavailable", problem);
            }
        }

        void refuse(String problem) {
            answered(ownReply("rejected", "invalid", problem));
        }

        private ObjectNode ownReply(String status, String reason, String message) {
            return Api.JSON
                    .createObjectNode()
                    .put("id", line.id())
                    .put("status", status)
                    .put("reason", reason)
                    .put("message", message);
        }
    }
}
