package dev.twinbook.schemas.event;

/** Where an order stands. */
public enum OrderState {
    CREATED,
    PAYING,
    PAID,
    CLOSED,
    REFUNDED,
    CANCELLED
}
