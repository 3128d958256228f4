package dev.twinbook.replication.projection;

import dev.twinbook.ledger.watch.WorkerThread;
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
        this(step, last, work -> new Thread(work, name));
    }

    private Loop(Supplier<Duration> step, Runnable last, java.util.concurrent.ThreadFactory threads) {
        thread = threads.newThread(() -> run(step, last));
        thread.setDaemon(true);
    }

    /** One whose steps are short, and start over after a failure. The watchdog makes a stuck step fail. */
    public static Loop watched(String name, Supplier<Duration> step, Runnable last) {
        return new Loop(step, last, work -> new WorkerThread(name, false, work, () -> {}));
    }

    public void start() {
        thread.start();
    }

    private void run(Supplier<Duration> step, Runnable last) {
        try {
            while (!closed) {
                Duration pause = step.get();
                WorkerThread.progressed();
                if (!Thread.interrupted() && !closed) {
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
