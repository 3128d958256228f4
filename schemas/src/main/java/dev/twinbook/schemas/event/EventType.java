package dev.twinbook.schemas.event;

/** What happened. The log stores these names, so none is ever renamed or removed. */
public enum EventType {
    REJECTED,
    ACCOUNT_OPENED,
    ACCOUNT_FROZEN,
    ACCOUNT_UNFROZEN,
    ACCOUNT_CLOSED,
    LIMITS_SET,
    /** The event's metadata replaces the account's. */
    ACCOUNT_UPDATED,
    TRANSFERRED,
    TRANSFER_REVERSED,
    HOLD_PLACED,
    HOLD_UPDATED,
    HOLD_CAPTURED,
    HOLD_RELEASED,
    HOLD_EXPIRED,
    ORDER_CREATED,
    ORDER_PAID,
    ORDER_CONFIRMED,
    ORDER_CANCELLED,
    ORDER_EXPIRED,
    ORDER_REFUNDED,
    /** The confirm deadline passed, but the money could not move, so it stays in escrow. */
    ORDER_CONFIRM_FAILED,
    DOCUMENT_STORED,
    /** It follows the events of a batch's members, and changes nothing itself. */
    BATCH_ACCEPTED,
    SETTING_CHANGED,
    /** A month was closed, so the Set takes no more effective dates up to its end. */
    BOOKS_LOCKED,
    ENDPOINT_ADDED,
    ENDPOINT_REMOVED,
    NOTIFICATION_DELIVERED,
    /** A try failed, and another is due. */
    NOTIFICATION_DEFERRED,
    NOTIFICATION_FAILED,
    NOTIFICATION_RESENT,

    TRANSFER_SENT,
    TRANSFER_ARRIVED,
    TRANSFER_RETURNED,
    /** An account was credited by another Set's transfer or refund. */
    MONEY_RECEIVED,
    /** An account paid an order of another Set. */
    MONEY_COLLECTED,
    ORDER_PAYING,
    ORDER_PAYMENT_DECLINED,
    ORDER_REFUNDING,
    ORDER_REFUND_DECLINED,
    ORDER_CHARGED_BACK,
    ORDER_CHARGEBACK_REVERSED,
    PAYOUT_SENT,
    /** A payout was put in a payment file. */
    PAYOUT_FILED,
    PAYOUT_PAID,
    /** The bank declined it; or, if the event reverses it, had paid it and has sent it back. */
    PAYOUT_RETURNED,
    /** An operator chose a step's outcome, and the next event finishes the step; or a lost step was listed as failed. */
    STEP_SETTLED,
    /** The other side agreed with a settlement. */
    STEP_CONFIRMED,
    /** The other side contradicted what was booked, and the difference went to suspense. */
    STEP_DISPUTED,
    STEP_RESOLVED,

    APPROVAL_REQUESTED,
    /** After this and the next two, the next event answers the command that waited. */
    APPROVAL_GRANTED,
    APPROVAL_DECLINED,
    APPROVAL_EXPIRED
}
