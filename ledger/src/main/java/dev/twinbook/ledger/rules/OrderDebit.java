package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.PartChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a chargeback or a refund through a bank took from an order's parts, kept in case the money comes back.
 *
 * @param reference that of its event
 */
public record OrderDebit(
        String order, List<PartChange> changes, @Nullable String reference) {
    /** Null for any other event, and for a refund of an order with one part, whose step says it all. */
    static @Nullable OrderDebit of(Event event, Order order) {
        List<PartChange> changes = event.partChanges();
        if (event.type() == EventType.ORDER_CHARGED_BACK && changes == null) {
            // Version 0.1.0 took it all from the payee, and then credited the channel.
            changes = List.of(
                    new PartChange(OrderPart.ONLY, 0, 0, event.entries().get(1).amount(), 0, 0, 0, 0));
        }
        boolean wanted = event.type() == EventType.ORDER_CHARGED_BACK
                || (event.type() == EventType.ORDER_REFUNDED
                        && !event.steps().isEmpty()
                        && order.allParts().size() > 1);
        return wanted ? new OrderDebit(order.order(), requireNonNull(changes), event.reference()) : null;
    }
}
