package dev.twinbook.sandbox;

import java.util.List;

/** A local server made of child processes, none of which outlives this JVM. */
public interface Server extends AutoCloseable {
    /** Starts whatever is not running, and returns once the server answers. */
    void start();

    /** Ends every process with SIGKILL, and returns once they are gone. */
    void kill();

    /** Shuts down cleanly, and kills what takes too long. */
    void stop();

    /** The processes that are running now. */
    List<Long> pids();

    @Override
    default void close() {
        stop();
    }
}
