package dev.twinbook.sandbox;

import dev.twinbook.runtime.job.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One process that can be started again and again: a {@link ChildProcess} of this JVM, or a {@link Container}. */
public interface ManagedProcess {
    Duration START_LIMIT = Duration.ofMinutes(3);
    Duration STOP_LIMIT = Duration.ofSeconds(15);

    void start(List<String> command);

    /** Runs a command to its end, and fails if it does. */
    void run(List<String> command);

    boolean isRunning();

    List<Long> pids();

    /** Sends a signal such as {@code TERM}. */
    void signal(String signal);

    /** Returns once the process is gone. */
    void kill();

    /** Says what happened to it, with the end of its output. */
    SandboxException failure(String what);

    /** Waits for the condition, and fails at once if the process ends first. */
    default void awaitReady(BooleanSupplier ready) {
        if (!Waiting.until(START_LIMIT, () -> !isRunning() || ready.getAsBoolean())) {
            throw failure("was not ready within " + START_LIMIT.toSeconds() + " s");
        }
        if (!isRunning()) {
            throw failure("ended while starting");
        }
    }

    /** Sends a signal, and kills the process if it does not end in time. */
    default void stop(String signal) {
        signal(signal);
        Waiting.until(STOP_LIMIT, () -> !isRunning());
        kill();
    }
}
