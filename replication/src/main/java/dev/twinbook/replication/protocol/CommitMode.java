package dev.twinbook.replication.protocol;

/** How an epoch writes. It never changes within one. */
public enum CommitMode {
    /** Each batch is in both cities before its reply. */
    PAIRED,
    /** Without the other city, as the witness has allowed. */
    SOLO,
    /** Without the other city, because an operator has allowed it or the Set has only just been given a backup. */
    FORCED,
    /** The other city copies after the reply. */
    ASYNC,
    /** The Set has no backup. */
    SINGLE
}
