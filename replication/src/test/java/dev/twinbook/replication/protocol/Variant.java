package dev.twinbook.replication.protocol;

/** The kind of Set that is simulated, and what befalls it beyond the usual faults. */
enum Variant {
    SYNC,
    ASYNC,
    /** A sync Set whose databases are put back from plain copies of their files. */
    SYNC_WITH_ROLLBACKS,
    SYNC_WITH_ACCEPTED_LOSS,
    ASYNC_WITH_ACCEPTED_LOSS;

    boolean isAsync() {
        return this == ASYNC || this == ASYNC_WITH_ACCEPTED_LOSS;
    }

    boolean acceptsLoss() {
        return this == SYNC_WITH_ACCEPTED_LOSS || this == ASYNC_WITH_ACCEPTED_LOSS;
    }
}
