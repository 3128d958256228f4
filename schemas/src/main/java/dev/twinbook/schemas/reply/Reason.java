package dev.twinbook.schemas.reply;

/** Why a command was rejected, or is to be retried, or waits. */
public enum Reason {
    INVALID,
    FORBIDDEN,
    ID_CONFLICT,

    UNKNOWN_ACCOUNT,
    UNKNOWN_ORDER,
    UNKNOWN_HOLD,
    UNKNOWN_TRANSFER,
    UNKNOWN_STEP,
    UNKNOWN_APPROVAL,
    ACCOUNT_EXISTS,
    ORDER_EXISTS,
    HOLD_EXISTS,
    ACCOUNT_CLOSED,
    ACCOUNT_FROZEN,
    ACCOUNT_NOT_EMPTY,
    ALREADY_REVERSED,
    CAPTURE_EXCEEDS_HOLD,
    VERSION_CONFLICT,
    WRONG_SET,
    INSUFFICIENT_FUNDS,
    CURRENCY_MISMATCH,
    OVERFLOW,
    LIMIT_EXCEEDED,
    ILLEGAL_TRANSITION,
    PAYMENT_IN_PROGRESS,
    PAYER_MISMATCH,
    REFUND_EXCEEDS_PAYMENT,
    PERIOD_CLOSED,
    /** A member of a batch would be pending. */
    WOULD_WAIT,
    /** By a bank, by an operator on its behalf, or by an approver. */
    DECLINED,
    /** Nobody approved it in time. */
    EXPIRED,

    /** With {@code pending}: a second identity must approve it. */
    AWAITING_APPROVAL,
    /** With {@code retry}: the Set cannot be written now. */
    UNAVAILABLE,
    /** With {@code retry}: too much is already waiting. */
    OVERLOADED
}
