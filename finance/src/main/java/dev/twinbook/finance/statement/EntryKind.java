package dev.twinbook.finance.statement;

/** What the statement says an entry is. Banks mostly do not say, which is {@link #OTHER}. */
public enum EntryKind {
    PAYMENT,
    REFUND,
    CHARGEBACK,
    FEE,
    PAYOUT,
    OTHER
}
