package dev.twinbook.finance.statement;

/** What the statement says an entry is. Banks mostly do not say, which is {@link #OTHER}. */
public enum EntryKind {
    PAYMENT,
    REFUND,

    /** Also a direct debit that the payer's bank took back. */
    CHARGEBACK,

    CHARGEBACK_REVERSAL,
    FEE,
    PAYOUT,
    RETURNED_PAYOUT,
    RETURNED_REFUND,

    /** Money that we sent came back. A bank cannot say whether it was a payout or a refund. */
    RETURNED_TRANSFER,

    OTHER
}
