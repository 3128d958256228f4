package dev.twinbook.audit.statement;

/** What the statement says an entry is. Banks mostly do not say, which is {@link #OTHER}. */
public enum Kind {
    PAYMENT,
    REFUND,
    CHARGEBACK,
    FEE,
    PAYOUT,
    OTHER
}
