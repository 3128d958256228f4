package dev.twinbook.replication.protocol;

/** How an epoch writes. It never changes within one. */
public enum CommitMode {
    /** Each batch is in both cities before its reply. */
    PAIRED,
    /** Without the other city, by the witness's leave. */
    SOLO,
    /** Without the other city, by an operator's leave, or because the Set has only just been given a backup. */
    FORCED,
    /** The other city copies after the reply. */
    ASYNC,
    /** The Set has no backup. */
    SINGLE
}
