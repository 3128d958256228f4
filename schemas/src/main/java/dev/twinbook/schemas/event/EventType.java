package dev.twinbook.schemas.event;

/** What happened. The log stores these names, so none is ever renamed or removed. */
public enum EventType {
    REJECTED,
    ACCOUNT_OPENED,
    ACCOUNT_FROZEN,
    ACCOUNT_UNFROZEN,
    ACCOUNT_CLOSED,
    LIMITS_SET,
    TRANSFERRED,
    TRANSFER_REVERSED,
    HOLD_PLACED,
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
    SETTING_CHANGED
}
