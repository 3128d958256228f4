package dev.twinbook.replication.election;

import java.time.Duration;

/**
 * Whether another site answers.
 *
 * @param since how long it has been so
 */
public record Reachability(Kind kind, Duration since) {
    /** A single failure is not yet silence. */
    public enum Kind {
        UNTRIED,
        HEARD,
        SILENT
    }

    public boolean isHeard() {
        return kind == Kind.HEARD;
    }
}
