package dev.twinbook.replication.projection;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A thread that repeats one step until it is closed. */
public final class Loop implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Thread thread;
    private volatile boolean closed;

    /**
     * @param step gives the pause before the next one
     * @param last runs on the same thread, at the end
     */
    public Loop(String name, Supplier<Duration> step, Runnable last) {
        thread = new Thread(() -> run(step, last), name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    private void run(Supplier<Duration> step, Runnable last) {
        try {
            while (!closed) {
                Duration pause = step.get();
                if (!closed) {
                    LockSupport.parkNanos(pause.toNanos());
                }
            }
        } finally {
            last.run();
        }
    }

    /** Cuts the pause short. */
    public void wake() {
        LockSupport.unpark(thread);
    }

    @Override
    public void close() {
        closed = true;
        wake();
        try {
            thread.join(PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
