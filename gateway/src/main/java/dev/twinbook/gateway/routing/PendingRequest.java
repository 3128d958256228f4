package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.CommandBatch;
import dev.twinbook.ledger.rules.PutDocument;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One caller's commands for a Set, or one read, which may take several tries. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome goes to the answer.
abstract class PendingRequest {
    /** Its number in the order of arrival. */
    final long arrival;

    final long startNanos = System.nanoTime();

    private PendingRequest(long arrival) {
        this.arrival = arrival;
    }

    /** Sends what is still unanswered. If no writer is available, the buffer holds the request or the caller must retry. */
    abstract void attempt(SetRoutes routes, FailoverBuffer buffer);

    /** Roughly, the memory that holding it takes. */
    abstract long bytes();

    static final class Commands extends PendingRequest {
        private static final int PLAIN_COMMAND_BYTES = 400;

        final CompletableFuture<List<Reply>> answer = new CompletableFuture<>();

        private final Caller caller;
        private final CallCounter counter;
        private final int count;
        private List<Command> left;
        private List<Reply> done = List.of();

        Commands(long arrival, Caller caller, List<Command> commands, CallCounter counter) {
            super(arrival);
            this.counter = counter;
            this.count = Command.count(commands);
            counter.begin(count);
            this.caller = caller;
            this.left = commands;
        }

        @Override
        void attempt(SetRoutes routes, FailoverBuffer buffer) {
            routes.send(caller, left).thenAccept(replies -> answered(replies, buffer));
        }

        private void answered(List<Reply> replies, FailoverBuffer buffer) {
            List<Reply> all = done.isEmpty()
                    ? replies
                    : Stream.concat(done.stream(), replies.stream()).toList();
            int unavailable = 0;
            while (unavailable < replies.size() && isUnavailable(replies.get(replies.size() - 1 - unavailable))) {
                unavailable++;
            }
            if (unavailable == 0) {
                buffer.succeeded();
            } else {
                done = all.subList(0, all.size() - unavailable);
                left = left.subList(left.size() - unavailable, left.size());
                if (buffer.holdAfterFailure(this)) {
                    return;
                }
            }
            counter.end(count, unavailable == 0 ? 0 : Command.count(left));
            answer.complete(all);
        }

        private static boolean isUnavailable(Reply reply) {
            return reply.status() == Status.RETRY && reply.reason() == Reason.UNAVAILABLE;
        }

        @Override
        long bytes() {
            return bytesOf(left);
        }

        private static long bytesOf(List<Command> commands) {
            long bytes = (long) commands.size() * PLAIN_COMMAND_BYTES;
            for (Command command : commands) {
                if (command.action() instanceof CommandBatch batch) {
                    bytes += bytesOf(batch.members());
                }
                if (command.action() instanceof PutDocument put) {
                    bytes += put.size();
                }
                if (command.metadata() != null) {
                    bytes += command.metadata().values().stream()
                            .mapToInt(String::length)
                            .sum();
                }
            }
            return bytes;
        }
    }

    static final class Read<T> extends PendingRequest {
        private static final int BYTES = 2_000;

        final CompletableFuture<Optional<T>> answer = new CompletableFuture<>();

        private final StateTable<T> table;
        private final String key;

        Read(long arrival, StateTable<T> table, String key) {
            super(arrival);
            this.table = table;
            this.key = key;
        }

        @Override
        void attempt(SetRoutes routes, FailoverBuffer buffer) {
            routes.read(buffer.set, table, key).whenComplete((found, failure) -> {
                if (failure == null) {
                    buffer.succeeded();
                    answer.complete(found);
                } else if (!buffer.holdAfterFailure(this)) {
                    answer.completeExceptionally(failure);
                }
            });
        }

        @Override
        long bytes() {
            return BYTES;
        }
    }
}
