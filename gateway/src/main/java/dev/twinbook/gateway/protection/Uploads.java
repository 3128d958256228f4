package dev.twinbook.gateway.protection;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets large documents reach each Set's writer a little at a time, with a rest after each round that is as long as the
 * round took. So a payment waits for one round at most, however many uploads there are. Other commands go straight on.
 */
final class Uploads implements CommandSender {
    private record Upload(
            Caller caller,
            List<Command> commands,
            long bytes,
            long sinceNanos,
            CompletableFuture<List<Reply>> answer) {}

    private static final long BYTES_A_ROUND = 1 << 20;
    private static final Duration MAX_REST = Duration.ofMillis(250);
    private static final Duration MAX_WAIT = Duration.ofSeconds(10);

    private final CommandSender writers;

    /** A Set is here while it has a round or a rest. The port's allowance for bodies bounds what waits. */
    private final Map<String, Deque<Upload>> waiting = new HashMap<>();

    Uploads(CommandSender writers) {
        this.writers = writers;
    }

    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        long bytes = 0;
        String set = "";
        for (Command command : commands) {
            long size = command.documentBytes();
            if (size > 0) {
                bytes += size;
                set = command.set();
            }
        }
        if (bytes <= Document.LARGE_BYTES) {
            return writers.send(caller, commands);
        }
        Upload upload = new Upload(caller, commands, bytes, System.nanoTime(), new CompletableFuture<>());
        if (enqueue(set, upload)) {
            round(set);
        }
        return upload.answer();
    }

    /** @return whether the Set was idle */
    private synchronized boolean enqueue(String set, Upload upload) {
        boolean idle = !waiting.containsKey(set);
        waiting.computeIfAbsent(set, unused -> new ArrayDeque<>()).add(upload);
        return idle;
    }

    private void round(String set) {
        List<Upload> uploads = take(set);
        if (uploads.isEmpty()) {
            return;
        }
        long startNanos = System.nanoTime();
        CompletableFuture.allOf(uploads.stream().map(this::forward).toArray(CompletableFuture<?>[]::new))
                .whenComplete((done, failure) -> {
                    long restNanos = Math.min(System.nanoTime() - startNanos, MAX_REST.toNanos());
                    CompletableFuture.delayedExecutor(restNanos, TimeUnit.NANOSECONDS, Runnable::run)
                            .execute(() -> round(set));
                });
    }

    private synchronized List<Upload> take(String set) {
        Deque<Upload> queue = requireNonNull(waiting.get(set));
        List<Upload> uploads = new ArrayList<>();
        for (long bytes = 0; bytes < BYTES_A_ROUND && !queue.isEmpty(); ) {
            Upload upload = queue.removeFirst();
            uploads.add(upload);
            bytes += isOverdue(upload) ? 0 : upload.bytes();
        }
        if (uploads.isEmpty()) {
            waiting.remove(set);
        }
        return uploads;
    }

    private static boolean isOverdue(Upload upload) {
        return System.nanoTime() - upload.sinceNanos() > MAX_WAIT.toNanos();
    }

    private CompletableFuture<?> forward(Upload upload) {
        CompletableFuture<List<Reply>> replies = isOverdue(upload)
                ? completedFuture(
                        RetryReplies.of(upload.commands(), Reason.OVERLOADED, "too many documents are waiting"))
                : completedFuture(upload).thenCompose(same -> writers.send(same.caller(), same.commands()));
        return replies.thenApply(upload.answer()::complete).exceptionally(upload.answer()::completeExceptionally);
    }
}
