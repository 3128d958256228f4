package dev.twinbook.sandbox.bank;

/** What the simulated bank can be told to do. */
public enum Behaviour {
    NORMAL,
    DECLINE,
    /** Says "pending", succeeds after a delay, and calls back. */
    LATE,
    /** Answers, and calls back twice as well. */
    TWICE,
    /** Succeeds, and closes the connection without an answer. */
    DROP,
    /** Succeeds, and answers with nonsense. */
    GARBAGE,
    /** Does nothing, and never answers. */
    HANG,
    /** Does nothing, and answers 503. */
    DOWN;

    /** Whether it is the line that is sick, so that queries and probes suffer too. */
    boolean spoilsLine() {
        return this == GARBAGE || this == HANG || this == DOWN;
    }
}
