package dev.twinbook.schemas.event;

/** Where an order stands. */
public enum OrderState {
    CREATED,
    PAYING,
    PAID,
    CLOSED,
    REFUNDED,
    CANCELLED;

    public boolean wasPaid() {
        return this == PAID || wasReleased();
    }

    /** Whether the payment has left escrow, or never went there. */
    public boolean wasReleased() {
        return this == CLOSED || this == REFUNDED;
    }

    /** The state of two parts together. Parts differ only once they were paid. */
    public OrderState with(OrderState other) {
        return compareTo(other) <= 0 ? this : other;
    }
}
