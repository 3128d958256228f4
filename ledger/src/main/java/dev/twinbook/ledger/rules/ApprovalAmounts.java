package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Step;
import java.util.Map;
import java.util.TreeMap;

/** How much a command is about. It is read from the event that the command would make, as a command may name no amount. */
final class ApprovalAmounts {
    private ApprovalAmounts() {}

    /** By currency. */
    static Map<String, Long> of(String type, Action action, Event planned, StateView before) {
        Order order = planned.order();
        Hold hold = planned.hold();
        if (order != null && (action instanceof Orders.CreateOrder || action instanceof OrderPayments.PayOrder)) {
            boolean asTransfer = type.equals(ApprovalTypes.TRANSFER);
            return Map.of(
                    order.terms().currency(),
                    asTransfer ? paidByAccounts(planned) : order.terms().amount());
        }
        if (order != null && action instanceof OrderRefunds.RefundOrder) {
            Order unrefunded = before.get(StateTable.ORDERS, order.order());
            long earlier = unrefunded == null ? 0 : unrefunded.refunded();
            return Map.of(order.terms().currency(), order.refunded() - earlier + order.refunding());
        }
        if (hold != null && !(action instanceof Holds.CaptureHold)) {
            return Map.of(hold.currency(), hold.amount());
        }
        Map<String, Long> amounts = new TreeMap<>();
        for (Entry entry : planned.entries()) {
            amounts.merge(entry.currency(), Math.max(0, entry.amount()), ApprovalAmounts::add);
        }
        for (Step step : planned.steps()) {
            amounts.merge(step.currency(), step.amount(), Math::max);
        }
        return amounts;
    }

    /** What accounts, rather than a bank, pay of an order. */
    static long paidByAccounts(Event payment) {
        long fromOtherSet = payment.steps().stream()
                .filter(step -> step.kind() == Step.Kind.COLLECT)
                .mapToLong(Step::amount)
                .sum();
        return fromOtherSet
                - payment.entries().stream()
                        .mapToLong(entry -> Math.min(0, entry.amount()))
                        .sum();
    }

    /** For amounts that are not negative. A sum that would overflow is the largest amount. */
    static long add(long one, long other) {
        return one > Long.MAX_VALUE - other ? Long.MAX_VALUE : one + other;
    }
}
