package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The commands of an order's life. {@link OrderMove} says which may follow which. */
public final class Orders {
    private Orders() {}

    public record CreateOrder(
            String order,
            String payee,
            long amount,
            String currency,
            @Nullable String payer,
            long fee,
            Duration payWithin,
            @Nullable Duration confirmWithin)
            implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.actForEither(payee, payer);
            draft.authorizer.credit(payee);
            if (draft.state.get(StateTable.ORDERS, order) != null) {
                throw new Refusal(Reason.ORDER_EXISTS, order + " already exists");
            }
            draft.account(payee, currency).requireUnfrozen();
            if (payer != null && Names.isIn(payer, draft.context.set())) {
                draft.account(payer, currency);
            }
            Instant now = draft.context.time();
            OrderTerms terms = new OrderTerms(
                    payee,
                    amount,
                    currency,
                    fee,
                    confirmWithin == null ? null : confirmWithin.toMillis(),
                    now,
                    draft.command.reference(),
                    draft.command.metadata());
            draft.order = new Order(
                    order,
                    OrderState.CREATED,
                    1,
                    terms,
                    payer,
                    0,
                    now.plus(payWithin),
                    null,
                    null,
                    0,
                    0,
                    null,
                    null,
                    null);
            OrderDraft.countOpen(draft, draft.order, 1);
            return EventType.ORDER_CREATED;
        }
    }

    public record PayOrder(String order, @Nullable String payer) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft paying = new OrderDraft(draft, order);
            String from = payer != null ? payer : paying.payer;
            if (from == null) {
                throw new Refusal(Reason.INVALID, "payer is required, as " + order + " names none");
            }
            draft.authorizer.debit(from);
            paying.requireNotPaying();
            paying.move(OrderMove.ASK_FOR_PAYMENT);
            if (paying.payer != null && !paying.payer.equals(from)) {
                throw new Refusal(Reason.PAYER_MISMATCH, order + " is to be paid by another account");
            }
            if (!Names.isIn(from, draft.context.set())) {
                paying.payee().requireUnfrozen();
                return paying.await(Step.Kind.COLLECT, Names.setOf(from), from, paying.terms.amount());
            }
            AccountDraft source = draft.account(from, paying.terms.currency());
            paying.payee().requireUnfrozen();
            source.spend(paying.terms.amount(), draft.context.day());
            source.post(-paying.terms.amount());
            paying.payer = from;
            paying.receivePayment();
            return paying.finish(EventType.ORDER_PAID);
        }
    }

    public record PayOrderByChannel(String order, String channel) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft paying = new OrderDraft(draft, order);
            draft.authorizer.actForEither(paying.terms.payee(), paying.payer);
            paying.requireNotPaying();
            paying.move(OrderMove.ASK_FOR_PAYMENT);
            paying.payee().requireUnfrozen();
            return paying.await(Step.Kind.CHARGE, channel, null, paying.terms.amount());
        }
    }

    public record ConfirmOrder(String order) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft confirming = new OrderDraft(draft, order);
            draft.authorizer.actForEither(confirming.terms.payee(), confirming.payer);
            confirming.requireNotRefunding();
            return confirm(confirming);
        }
    }

    public record CancelOrder(String order) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft cancelling = new OrderDraft(draft, order);
            draft.authorizer.actForEither(cancelling.terms.payee(), cancelling.payer);
            cancelling.requireNotPaying();
            cancelling.move(OrderMove.CANCEL);
            return cancelling.finish(EventType.ORDER_CANCELLED);
        }
    }

    public record RefundOrder(String order, @Nullable Long amount) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            OrderDraft refunding = new OrderDraft(draft, order);
            draft.authorizer.debit(refunding.terms.payee());
            if (refunding.state != OrderState.REFUNDED) {
                refunding.move(OrderMove.REFUND_PART);
            }
            refunding.requireNotRefunding();
            long left = refunding.refundable();
            long refund = amount == null ? left : amount;
            if (refund > left || left == 0) {
                throw new Refusal(Reason.REFUND_EXCEEDS_PAYMENT, order + " has " + left + " left to refund");
            }
            String channel = refunding.channel;
            if (channel != null) {
                refunding.takeRefund(refund);
                return refunding.await(Step.Kind.BANK_REFUND, channel, refunding.charge, refund);
            }
            String to = requireNonNull(refunding.payer);
            if (!Names.isIn(to, draft.context.set())) {
                refunding.takeRefund(refund);
                return refunding.await(Step.Kind.REFUND, Names.setOf(to), to, refund);
            }
            AccountDraft payer = draft.account(to);
            refunding.takeRefund(refund);
            payer.post(refund);
            refunding.countRefund(refund);
            return refunding.finish(EventType.ORDER_REFUNDED);
        }
    }

    /** The bank already has the money, so no freeze, limit, closing or lack of funds can stop it. */
    public record ChargebackOrder(
            String order, long amount, @Nullable LocalDate effectiveOn) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.admin("book a chargeback");
            OrderDraft charged = new OrderDraft(draft, order);
            draft.authorizer.debit(charged.terms.payee());
            String channel = charged.channel;
            if (channel == null) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, order + " has not been paid by a channel");
            }
            long left = charged.terms.amount() - charged.chargedBack;
            if (amount > left) {
                throw new Refusal(Reason.REFUND_EXCEEDS_PAYMENT, order + " has " + left + " left to charge back");
            }
            EffectiveDates.apply(draft, effectiveOn);
            draft.debtor(charged.terms.payee()).post(-amount);
            StepPostings.channel(draft, channel, charged.terms.currency()).post(amount);
            charged.chargedBack += amount;
            return charged.finish(EventType.ORDER_CHARGED_BACK);
        }
    }

    static EventType finishPayment(EventDraft draft, Step step, boolean paid) throws Refusal {
        OrderDraft paying = new OrderDraft(draft, requireNonNull(step.order()));
        paying.stopWaiting();
        if (!paid) {
            paying.move(OrderMove.DECLINE);
            return paying.finish(EventType.ORDER_PAYMENT_DECLINED);
        }
        if (step.kind().atBank()) {
            paying.channel = step.peer();
            paying.charge = step.id();
        } else {
            paying.payer = step.counterparty();
        }
        paying.receivePayment();
        return paying.finish(EventType.ORDER_PAID);
    }

    static EventType finishRefund(EventDraft draft, Step step, boolean arrived) throws Refusal {
        OrderDraft refunding = new OrderDraft(draft, requireNonNull(step.order()));
        refunding.stopWaiting();
        if (!arrived) {
            refunding.putRefundBack(step.amount(), step.opening().day());
            return refunding.finish(EventType.ORDER_REFUND_DECLINED);
        }
        refunding.countRefund(step.amount());
        return refunding.finish(EventType.ORDER_REFUNDED);
    }

    static EventType passDeadline(EventDraft draft, String order) throws Refusal {
        OrderDraft due = new OrderDraft(draft, order);
        if (due.state == OrderState.CREATED) {
            due.move(OrderMove.CANCEL);
            return due.finish(EventType.ORDER_EXPIRED);
        }
        try {
            return confirm(due);
        } catch (Refusal overflow) {
            // The deadline must still go, or it would fire for ever. The order can be confirmed or refunded later.
            draft.startOver();
            OrderDraft stuck = new OrderDraft(draft, order);
            stuck.deadline = null;
            return stuck.finish(EventType.ORDER_CONFIRM_FAILED);
        }
    }

    private static EventType confirm(OrderDraft order) throws Refusal {
        order.move(OrderMove.CONFIRM);
        order.releaseEscrow();
        return order.finish(EventType.ORDER_CONFIRMED);
    }
}
