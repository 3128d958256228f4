package dev.twinbook.client;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * One thread that sends whatever waits as one array. Commands to be retried lead the next array, and a node answers
 * {@code retry} to all of a Set's commands after one such, so each Set gets its commands in order.
 */
final class Batcher {
    private record Job(PendingCommand command, String id, long deadlineNanos, CompletableFuture<Reply> reply) {
        boolean isOverdue() {
            return System.nanoTime() - deadlineNanos > 0;
        }

        /** Its share of the room. The least share bounds the count, and the greatest lets any one command in. */
        int weight() {
            return Math.min(Math.max(command.json().length, ROOM_BYTES / MAX_UNFINISHED), ROOM_BYTES);
        }
    }

    private static final int MAX_UNFINISHED = 100_000;
    private static final int ROOM_BYTES = 64_000_000;
    private static final int BATCH_COMMANDS = 1_000;
    private static final int BATCH_BYTES = 1 << 20;
    private static final Duration ASK_PENDING_EVERY = Duration.ofMillis(100);

    private final BatchSender sender;
    private final Duration timeout;
    private final Backoff backoff = new Backoff();
    private final Semaphore room = new Semaphore(ROOM_BYTES, true);
    private final BlockingQueue<Job> arriving = new LinkedBlockingQueue<>();
    private final Deque<Job> unsent = new ArrayDeque<>();
    private final Deque<Job> pending = new ArrayDeque<>();
    private final Thread thread = new Thread(this::run, "twinbook-client");
    private volatile boolean closed;
    private long askedNanos = System.nanoTime();

    Batcher(BatchSender sender, Duration timeout) {
        this.sender = sender;
        this.timeout = timeout;
        thread.setDaemon(true);
        thread.start();
    }

    CompletableFuture<Reply> add(Command command) {
        Job job = new Job(
                command.pending(), command.id(), System.nanoTime() + timeout.toNanos(), new CompletableFuture<>());
        if (isSendingThread()) {
            // It alone makes room, so it cannot wait for any.
            if (!room.tryAcquire(job.weight())) {
                throw TwinbookException.temporary("too many commands are unfinished to take " + job.id());
            }
        } else {
            // Every job ends soon after its deadline, so room comes.
            room.acquireUninterruptibly(job.weight());
        }
        synchronized (this) {
            if (closed) {
                room.release(job.weight());
                throw new IllegalStateException("the client is closed");
            }
            arriving.add(job);
        }
        return job.reply();
    }

    boolean isSendingThread() {
        return Thread.currentThread().equals(thread);
    }

    void close() throws InterruptedException {
        synchronized (this) {
            closed = true;
        }
        thread.join();
    }

    private void run() {
        while (!(closed && arriving.isEmpty() && unsent.isEmpty() && pending.isEmpty())) {
            takeArrivals();
            if (!unsent.isEmpty()) {
                backoff.pace(sendFrom(unsent));
            }
            if (!pending.isEmpty() && System.nanoTime() - askedNanos > ASK_PENDING_EVERY.toNanos()) {
                sendFrom(pending);
                askedNanos = System.nanoTime();
            }
            giveUpOverdue();
        }
    }

    private void takeArrivals() {
        try {
            Job first = arriving.poll(unsent.isEmpty() ? ASK_PENDING_EVERY.toMillis() : 0, TimeUnit.MILLISECONDS);
            if (first != null) {
                unsent.add(first);
                arriving.drainTo(unsent);
            }
        } catch (InterruptedException e) {
            // Only closing ends this thread, since callers wait for it.
        }
    }

    /** Sends the head of a queue, and tells whether any command got further. */
    private boolean sendFrom(Deque<Job> queue) {
        List<Job> batch = new ArrayList<>();
        for (long bytes = 0; !queue.isEmpty() && batch.size() < BATCH_COMMANDS && bytes < BATCH_BYTES; ) {
            bytes += queue.element().command().json().length;
            batch.add(queue.remove());
        }
        try {
            sender.send(batch.stream().map(Job::command).toList());
        } catch (RuntimeException e) {
            batch.forEach(job -> fail(job, e));
            return true;
        }
        List<Job> again = new ArrayList<>();
        for (Job job : batch) {
            if (job.command().needsRetry()) {
                again.add(job);
            } else if (job.command().isPending() && !job.isOverdue()) {
                pending.add(job);
            } else {
                finish(job);
            }
        }
        for (int i = again.size() - 1; i >= 0; i--) {
            unsent.addFirst(again.get(i));
        }
        return again.size() < batch.size();
    }

    private void giveUpOverdue() {
        while (!unsent.isEmpty() && unsent.element().isOverdue()) {
            Job job = unsent.remove();
            fail(
                    job,
                    TwinbookException.temporary(
                            "the outcome of %s is unknown after %d ms (%s); send it again with the same id"
                                    .formatted(
                                            job.id(),
                                            timeout.toMillis(),
                                            job.command()
                                                    .reply()
                                                    .path("message")
                                                    .asText())));
        }
    }

    private void finish(Job job) {
        try {
            job.reply().complete(Reply.of(job.id(), job.command().reply()));
            room.release(job.weight());
        } catch (IllegalArgumentException e) {
            fail(job, TwinbookException.temporary("the reply to " + job.id() + " has no known status"));
        }
    }

    private void fail(Job job, RuntimeException cause) {
        job.reply().completeExceptionally(cause);
        room.release(job.weight());
    }
}
