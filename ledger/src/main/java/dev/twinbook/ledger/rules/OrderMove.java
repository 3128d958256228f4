package dev.twinbook.ledger.rules;

import static dev.twinbook.schemas.event.OrderState.CANCELLED;
import static dev.twinbook.schemas.event.OrderState.CLOSED;
import static dev.twinbook.schemas.event.OrderState.CREATED;
import static dev.twinbook.schemas.event.OrderState.PAID;
import static dev.twinbook.schemas.event.OrderState.PAYING;
import static dev.twinbook.schemas.event.OrderState.REFUNDED;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.reply.Reason;
import java.util.Map;

/**
 * The order state table: every move that a payment, a confirmation or a refund makes. Each part moves by itself.
 *
 * <pre>
 *              ┌──────── pay at once ────────┐
 *   created ───┴─ pay ─► paid ── confirm ──► closed
 *      │                  │                  │
 *   cancel                └─── refund all ───┴─► refunded
 *      ▼
 *   cancelled
 *
 *   created ── ask a bank or a Set ─► paying ── the answer ─► as pay; or created, when declined
 * </pre>
 */
public enum OrderMove {
    PAY("paid", Map.of(CREATED, PAID, PAYING, PAID)),
    PAY_AT_ONCE("paid", Map.of(CREATED, CLOSED, PAYING, CLOSED)),
    ASK_FOR_PAYMENT("paid", Map.of(CREATED, PAYING)),
    DECLINE("declined", Map.of(PAYING, CREATED)),
    CANCEL("cancelled", Map.of(CREATED, CANCELLED)),
    CONFIRM("confirmed", Map.of(PAID, CLOSED)),
    REFUND_PART("refunded", Map.of(PAID, PAID, CLOSED, CLOSED)),
    REFUND_ALL("refunded", Map.of(PAID, REFUNDED, CLOSED, REFUNDED));

    private final String participle;

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable
    private final Map<OrderState, OrderState> moves;

    OrderMove(String participle, Map<OrderState, OrderState> moves) {
        this.participle = participle;
        this.moves = moves;
    }

    /** The states that it starts from, each with the one that it leads to. */
    public Map<OrderState, OrderState> moves() {
        return moves;
    }

    /** @param name of the order or part, for the refusal */
    OrderState from(OrderState state, String name) throws Refusal {
        OrderState next = moves.get(state);
        if (next == null) {
            throw new Refusal(
                    Reason.ILLEGAL_TRANSITION, name + " is " + EnumNames.of(state) + ", so it cannot be " + participle);
        }
        return next;
    }
}
