package dev.twinbook.replication.cities;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.UnavailableException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that repeats one job, and outlives its failures. */
final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);

    private final Semaphore wakes = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;
    private volatile @Nullable String problem;

    Loop(String name, Duration pause, Runnable job) {
        thread = new Thread(() -> run(pause, job), name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    private void run(Duration pause, Runnable job) {
        try {
            while (!closed) {
                attempt(job);
                if (wakes.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    wakes.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void attempt(Runnable job) {
        try {
            job.run();
            problem = null;
        } catch (RuntimeException e) {
            if (problem == null && !closed) {
                if (e instanceof UnavailableException) {
                    LOG.info("{}: {}", thread.getName(), e.getMessage());
                } else {
                    LOG.error("{} failed", thread.getName(), e);
                }
            }
            problem = requireNonNullElse(e.getMessage(), e.toString());
        }
    }

    /** Cuts the next pause short. */
    void wake() {
        wakes.release();
    }

    /** Why the last round failed; null if it did not. */
    @Nullable
    String problem() {
        return problem;
    }

    /** The round in hand may still finish. */
    @Override
    public void close() {
        closed = true;
        wake();
    }
}
