package dev.twinbook.risk;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One side of a payment.
 *
 * @param entry its place among the event's entries
 * @param amount above zero for money in
 * @param payer for money in, who paid; otherwise empty
 */
record Movement(
        String account,
        String currency,
        long generation,
        long seq,
        long entry,
        Instant time,
        long amount,
        String payer) {
    static final RecordCodec<Movement> CODEC =
            new RecordCodec<>(Movement.class, Schemas.load(Movement.class, "Movement.avsc"));

    /** Money that only goes back is no payment: refunds, reversals, chargebacks and returns. */
    private static final Set<EventType> PAYMENTS = Set.of(
            EventType.TRANSFERRED,
            EventType.HOLD_CAPTURED,
            EventType.ORDER_PAYING,
            EventType.ORDER_PAID,
            EventType.ORDER_CONFIRMED,
            EventType.TRANSFER_SENT,
            EventType.MONEY_RECEIVED,
            EventType.MONEY_COLLECTED,
            EventType.PAYOUT_SENT);

    static List<Movement> of(Event event) {
        if (event.imported()
                || !PAYMENTS.contains(event.type())
                || (event.type() == EventType.MONEY_RECEIVED && sender(event) == null)) {
            return List.of();
        }
        List<Movement> movements = new ArrayList<>(2);
        String debited = "";
        for (int i = 0; i < event.entries().size(); i++) {
            Entry entry = event.entries().get(i);
            debited = entry.amount() < 0 ? entry.account() : debited;
            if (!Names.isOwn(entry.account())) {
                String payer = entry.amount() < 0 ? "" : payer(event, debited);
                movements.add(new Movement(
                        entry.account(),
                        entry.currency(),
                        event.generation(),
                        event.seq(),
                        i,
                        event.time(),
                        entry.amount(),
                        payer));
            }
        }
        return movements;
    }

    private static @Nullable String sender(Event event) {
        return event.metadata() == null ? null : event.metadata().get(BetweenSets.SENDER);
    }

    private static String payer(Event event, String debited) {
        Order order = event.order();
        if (order != null) {
            return order.payer() != null
                    ? order.payer()
                    : order.channel() != null
                            ? "channel " + order.channel()
                            : requireNonNull(order.allSources().get(0).account());
        }
        return event.type() == EventType.MONEY_RECEIVED ? requireNonNull(sender(event)) : debited;
    }
}
