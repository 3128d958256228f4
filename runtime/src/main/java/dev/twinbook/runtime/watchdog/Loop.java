package dev.twinbook.runtime.watchdog;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread that repeats one step until it is closed. */
public final class Loop implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** Not the thread's own permit, which any wait within a step would use up. */
    private final Semaphore wakes = new Semaphore(0);

    private final FailureLog failures;
    private final Thread thread;
    private volatile boolean closed;

    /** For a job that is tried again after each failure. */
    public Loop(String name, Duration pause, Runnable job) {
        failures = new FailureLog(name);
        thread = new Thread(() -> run(() -> attempt(job, pause), () -> {}), name);
    }

    /**
     * @param step gives the pause before the next one, and sees to its own failures
     * @param last runs on the same thread, at the end
     */
    public Loop(String name, Supplier<Duration> step, Runnable last) {
        this(name, step, last, work -> new Thread(work, name));
    }

    private Loop(String name, Supplier<Duration> step, Runnable last, ThreadFactory threads) {
        failures = new FailureLog(name);
        thread = threads.newThread(() -> run(step, last));
    }

    /** One whose steps are short, and start over after a failure. The watchdog makes a stuck step fail. */
    public static Loop watched(String name, Supplier<Duration> step, Runnable last) {
        return new Loop(name, step, last, work -> new WorkerThread(name, false, work, () -> {}));
    }

    public void start() {
        thread.setDaemon(true);
        thread.start();
    }

    private void run(Supplier<Duration> step, Runnable last) {
        try {
            while (!closed) {
                Duration pause = step.get();
                WorkerThread.progressed();
                rest(pause);
            }
        } finally {
            last.run();
        }
    }

    private Duration attempt(Runnable job, Duration pause) {
        try {
            job.run();
            failures.clear();
        } catch (RuntimeException e) {
            if (!closed) {
                failures.report(e);
            }
        }
        return pause;
    }

    private void rest(Duration pause) {
        try {
            if (wakes.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                wakes.drainPermits();
            }
        } catch (InterruptedException expected) {
            // The watchdog meant it for the step that has just ended.
        }
    }

    /** Cuts this pause short, or the next. */
    public void wake() {
        if (wakes.availablePermits() == 0) {
            wakes.release();
        }
    }

    /** Why the job's last try failed; null if it did not. */
    public @Nullable String problem() {
        return failures.problem();
    }

    /** Does not wait for the step in hand, which may hang on a server that is gone. */
    public void stop() {
        closed = true;
        wakes.release();
    }

    @Override
    public void close() {
        stop();
        try {
            thread.join(TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
