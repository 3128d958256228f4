package dev.twinbook.gateway.routing;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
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
    /** Earlier errands have lower tickets. */
    final long ticket;

    final long startNanos = System.nanoTime();

    private PendingRequest(long ticket) {
        this.ticket = ticket;
    }

    /** Tries what is left of it. If the writer is unavailable, it offers itself to be held, and gives up unless it is. */
    abstract void attempt(SetRoutes routes, FailoverBuffer room);

    /** Roughly, the memory that holding it takes. */
    abstract long bytes();

    static final class Commands extends PendingRequest {
        private static final int PLAIN_COMMAND_BYTES = 400;

        final CompletableFuture<List<Reply>> answer = new CompletableFuture<>();

        private final Caller caller;
        private final CallCounter counter;
        private List<Command> left;
        private List<Reply> done = List.of();

        Commands(long ticket, Caller caller, List<Command> commands, CallCounter counter) {
            super(ticket);
            this.counter = counter;
            counter.begin(commands.size());
            this.caller = caller;
            this.left = commands;
        }

        @Override
        void attempt(SetRoutes routes, FailoverBuffer room) {
            routes.senderOf(room.set).send(caller, left).thenAccept(replies -> answered(replies, room));
        }

        private void answered(List<Reply> replies, FailoverBuffer room) {
            List<Reply> all = done.isEmpty()
                    ? replies
                    : Stream.concat(done.stream(), replies.stream()).toList();
            int unavailable = 0;
            while (unavailable < replies.size() && isUnavailable(replies.get(replies.size() - 1 - unavailable))) {
                unavailable++;
            }
            if (unavailable == 0) {
                room.served();
            } else {
                done = all.subList(0, all.size() - unavailable);
                left = left.subList(left.size() - unavailable, left.size());
                if (room.holdAfterFailure(this)) {
                    return;
                }
            }
            counter.end(all.size(), unavailable);
            answer.complete(all);
        }

        private static boolean isUnavailable(Reply reply) {
            return reply.status() == Status.RETRY && reply.reason() == Reason.UNAVAILABLE;
        }

        @Override
        long bytes() {
            long bytes = (long) left.size() * PLAIN_COMMAND_BYTES;
            for (Command command : left) {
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

        Read(long ticket, StateTable<T> table, String key) {
            super(ticket);
            this.table = table;
            this.key = key;
        }

        @Override
        void attempt(SetRoutes routes, FailoverBuffer room) {
            routes.readerOf(room.set).read(room.set, table, key).whenComplete((found, failure) -> {
                if (failure == null) {
                    room.served();
                    answer.complete(found);
                } else if (!room.holdAfterFailure(this)) {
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
