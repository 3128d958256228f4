package dev.twinbook.runtime.job;

import dev.twinbook.runtime.UnavailableException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The jobs that operators have started on one node. */
public final class Jobs implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration LOCK_POLL_INTERVAL = Duration.ofMillis(200);

    /** Each job that replays takes much memory, so they take turns. */
    private final Semaphore turn = new Semaphore(1, true);

    private volatile boolean closed;

    /** Runs a job when the one before it has ended. The node's stop ends it too. */
    public <T> T inTurn(Progress watcher, Function<Progress, T> job) {
        Progress progress = (step, done, total) -> {
            if (closed) {
                throw new UnavailableException("the node is stopping");
            }
            watcher.at(step, done, total);
        };
        while (!take(LOCK_POLL_INTERVAL)) {
            progress.at("waiting for another job to end", 0, 0);
        }
        try {
            return job.apply(progress);
        } finally {
            turn.release();
        }
    }

    public boolean anyIsRunning() {
        return !closed && turn.availablePermits() == 0;
    }

    private boolean take(Duration timeout) {
        try {
            return turn.tryAcquire(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the node is stopping");
        }
    }

    @Override
    public void close() {
        closed = true;
        take(CLOSE_TIMEOUT);
    }
}
