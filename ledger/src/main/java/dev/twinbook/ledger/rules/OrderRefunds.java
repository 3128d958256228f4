package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.OrderSource;
import dev.twinbook.schemas.event.PartChange;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refunds an order to its sources, last first. While a bank is asked for its share, the accounts' shares wait in escrow. */
public final class OrderRefunds {
    private OrderRefunds() {}

    /** @param amount null for all that is left, of the part or else of the whole order */
    public record RefundOrder(
            String order, @Nullable Long amount, @Nullable String part) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft refunding = new OrderDraft(draft, order);
            List<PartDraft> parts = amount == null ? refunding.select(part) : List.of(refunding.part(part));
            long ofParts = 0;
            for (PartDraft each : parts) {
                draft.authorizer.debit(each.payee());
                ofParts += each.refundable();
            }
            if (!refunding.before.state().wasPaid()) {
                refunding.move(parts, OrderMove.REFUND_PART);
            }
            refunding.requireNotRefunding(refunding.parts);
            long ofSources = 0;
            for (OrderSource source : refunding.sources) {
                ofSources += refundable(refunding, source);
            }
            long left = Math.min(ofParts, ofSources);
            long refund = amount == null ? left : amount;
            if (refund > left || left == 0) {
                throw new Refusal(Reason.REFUND_EXCEEDS_PAYMENT, order + " has " + left + " left to refund");
            }
            OrderSource outside = shareOut(draft, refunding, refund);
            String payee = take(parts, refund);
            if (outside == null) {
                return arrive(draft, refunding);
            }
            if (refund > outside.refunding()) {
                refunding.escrow().post(refund - outside.refunding());
            }
            String account = outside.account();
            return account == null
                    ? refunding.await(
                            Step.Kind.BANK_REFUND,
                            requireNonNull(outside.channel()),
                            payee,
                            refunding.charge,
                            outside.refunding())
                    : refunding.await(Step.Kind.REFUND, Names.setOf(account), payee, account, outside.refunding());
        }
    }

    /** The bank had paid a refund, and has sent it back. */
    public record ReturnRefund(
            String refund,
            long fee,
            @Nullable String reason,
            @Nullable LocalDate effectiveOn) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step step = Returns.find(draft, refund, Step.Kind.BANK_REFUND, "refund");
            for (PartDraft part : returnedParts(draft, new OrderDraft(draft, requireNonNull(step.order())), step)) {
                draft.authorizer.debit(part.payee());
            }
            return takeBack(draft, step, fee, reason, effectiveOn);
        }
    }

    private static long refundable(OrderDraft order, OrderSource source) {
        return Math.max(
                0, source.amount() - source.refunded() - (source.channel() == null ? 0 : order.before.chargedBack()));
    }

    private static boolean isHere(EventDraft draft, OrderSource source) {
        return source.account() != null && Names.isIn(source.account(), draft.context.set());
    }

    /** Notes each source's share. Gives the source at a bank or in another Set, if it has a share. */
    private static @Nullable OrderSource shareOut(EventDraft draft, OrderDraft order, long refund) throws Refusal {
        order.sources = new ArrayList<>(order.sources);
        OrderSource outside = null;
        long rest = refund;
        for (int i = order.sources.size() - 1; i >= 0; i--) {
            OrderSource source = order.sources.get(i);
            long share = Math.min(rest, refundable(order, source));
            rest -= share;
            order.sources.set(i, source.withRefunds(source.refunded(), share));
            if (share > 0 && isHere(draft, source)) {
                draft.account(requireNonNull(source.account()));
            } else if (share > 0) {
                outside = order.sources.get(i);
            }
        }
        return outside;
    }

    /** Debits the parts in their order, and gives the payee of the first that has a share. */
    private static String take(List<PartDraft> parts, long refund) throws Refusal {
        String first = null;
        long rest = refund;
        for (PartDraft part : parts) {
            long share = Math.min(rest, part.refundable());
            if (share > 0) {
                part.takeRefund(share);
                rest -= share;
                first = first == null ? part.payee() : first;
            }
        }
        return requireNonNull(first);
    }

    /** Books the answer of a bank or of the payer's Set. */
    static EventType finish(EventDraft draft, Step step, boolean arrived) throws Refusal {
        OrderDraft refunding = new OrderDraft(draft, requireNonNull(step.order()));
        refunding.stopWaiting();
        if (refunding.before.refunding() > step.amount()) {
            refunding.escrow().post(step.amount() - refunding.before.refunding());
        }
        if (arrived) {
            return arrive(draft, refunding);
        }
        for (PartDraft part : refunding.parts) {
            if (part.refunding > 0) {
                part.putRefundBack(step.opening().day());
            }
        }
        refunding.sources = refunding.sources.stream()
                .map(source -> source.withRefunds(source.refunded(), 0))
                .toList();
        return refunding.finish(EventType.ORDER_REFUND_DECLINED);
    }

    private static EventType arrive(EventDraft draft, OrderDraft order) throws Refusal {
        List<OrderSource> after = new ArrayList<>(order.sources.size());
        for (OrderSource source : order.sources) {
            if (source.refunding() > 0 && isHere(draft, source)) {
                draft.account(requireNonNull(source.account())).post(source.refunding());
            }
            after.add(source.withRefunds(source.refunded() + source.refunding(), 0));
        }
        order.sources = after;
        for (PartDraft part : order.parts) {
            if (part.refunding > 0) {
                part.countRefund(order.channel != null);
            }
        }
        return order.finish(EventType.ORDER_REFUNDED);
    }

    /** Credits the bank's share of a refund to the parts that bore it. The first of them bears the fee. */
    static EventType takeBack(
            EventDraft draft, Step step, long fee, @Nullable String reason, @Nullable LocalDate effectiveOn)
            throws Refusal {
        Returns.takeFromBank(draft, step, fee, reason, effectiveOn);
        OrderDraft order = new OrderDraft(draft, requireNonNull(step.order()));
        List<PartDraft> parts = returnedParts(draft, order, step);
        for (PartDraft part : parts) {
            part.takeBack();
        }
        if (fee > 0) {
            parts.get(0).bankFee = fee;
            draft.debtor(parts.get(0).payee()).post(-fee);
        }
        order.sources = order.sources.stream()
                .map(source -> source.channel() == null
                        ? source
                        : source.withRefunds(source.refunded() - step.amount(), source.refunding()))
                .toList();
        return order.finish(EventType.ORDER_REFUND_DECLINED);
    }

    /** Lowers what the parts have refunded by the bank's share, in their order, and gives those that it changed. */
    private static List<PartDraft> returnedParts(EventDraft draft, OrderDraft order, Step step) throws Refusal {
        OrderDebit debit =
                draft.state.get(StateTable.ORDER_DEBITS, step.opening().command());
        if (debit == null) {
            order.parts.get(0).refunded -= step.amount();
            return order.parts;
        }
        List<PartDraft> parts = new ArrayList<>();
        long rest = step.amount();
        for (PartChange change : debit.changes()) {
            long share = Math.min(rest, change.refunded());
            if (share > 0) {
                PartDraft part = order.part(change.part());
                part.refunded -= share;
                rest -= share;
                parts.add(part);
            }
        }
        return parts;
    }
}
