package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.math.BigInteger;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An order while a rule works on it, with the postings of its escrow and its fee. */
final class OrderDraft {
    final OrderTerms terms;
    OrderState state;

    @Nullable
    String payer;

    @Nullable
    Instant deadline;

    @Nullable
    String channel;

    @Nullable
    String charge;

    long chargedBack;

    private final EventDraft draft;
    private final Order before;
    private long refunded;
    private long refunding;
    private @Nullable String step;

    OrderDraft(EventDraft draft, String name) throws Refusal {
        Order stored = draft.state.get(StateTable.ORDERS, name);
        if (stored == null) {
            throw new Refusal(Reason.UNKNOWN_ORDER, "there is no order " + name);
        }
        this.draft = draft;
        before = stored;
        terms = stored.terms();
        state = stored.state();
        payer = stored.payer();
        deadline = stored.deadline();
        refunded = stored.refunded();
        channel = stored.channel();
        charge = stored.charge();
        chargedBack = stored.chargedBack();
        refunding = stored.refunding();
        step = stored.step();
    }

    void move(OrderMove move) throws Refusal {
        state = move.from(before);
        if (state != before.state() && state != OrderState.PAYING && state != OrderState.CREATED) {
            deadline = null;
        }
    }

    /** Refuses while a payment is pending. */
    void requireNotPaying() throws Refusal {
        if (before.state() == OrderState.PAYING) {
            throw new Refusal(Reason.PAYMENT_IN_PROGRESS, before.order() + " is being paid");
        }
    }

    void requireNotRefunding() throws Refusal {
        if (refunding > 0) {
            throw new Refusal(Reason.PAYMENT_IN_PROGRESS, "a refund of " + before.order() + " is on its way");
        }
    }

    /** Finishes the draft with an open step, until whose answer the order's deadline waits. */
    EventType await(Step.Kind kind, String peer, @Nullable String counterparty, long amount) throws Refusal {
        step = StepPostings.id(draft, kind);
        refunding = kind.outgoing() ? amount : 0;
        EventType type = finish(kind.outgoing() ? EventType.ORDER_REFUNDING : EventType.ORDER_PAYING);
        StepPostings.open(draft, kind, peer, payee(), counterparty, amount);
        return type;
    }

    void stopWaiting() {
        step = null;
        refunding = 0;
    }

    long refundable() {
        return Math.max(0, left() - chargedBack);
    }

    /** What has not been refunded. A chargeback leaves it alone, as that comes from the payee. */
    private long left() {
        return terms.amount() - refunded;
    }

    AccountDraft payee() throws Refusal {
        return draft.account(terms.payee());
    }

    /** Credits the order's amount: to escrow, or straight to the payee where nothing is to be confirmed. */
    void receivePayment() throws Refusal {
        Long confirmWithin = terms.confirmWithinMillis();
        move(confirmWithin == null ? OrderMove.PAY_AT_ONCE : OrderMove.PAY);
        if (confirmWithin == null) {
            payPayee();
        } else {
            escrow().post(terms.amount());
            deadline = draft.context.time().plusMillis(confirmWithin);
        }
    }

    void releaseEscrow() throws Refusal {
        escrow().post(-left());
        payPayee();
    }

    /** Debits a refund: from escrow, or from the payee and the fees in the proportion in which they were paid. */
    void takeRefund(long refund) throws Refusal {
        if (state != OrderState.PAID) {
            payee().spend(refund - feeWithin(refund), draft.context.day());
        }
        postRefund(refund, -1);
    }

    /** Undoes {@link #takeRefund}, made on that day. */
    void putRefundBack(long refund, long day) throws Refusal {
        if (state != OrderState.PAID) {
            payee().unspend(refund - feeWithin(refund), day);
        }
        postRefund(refund, 1);
    }

    private void postRefund(long refund, int sign) throws Refusal {
        if (state == OrderState.PAID) {
            escrow().post(sign * refund);
        } else {
            long fee = feeWithin(refund);
            payee().post(sign * (refund - fee));
            fees().post(sign * fee);
        }
    }

    /** The refund has reached the payer. */
    void countRefund(long refund) throws Refusal {
        refunded += refund;
        if (refundable() == 0) {
            if (state == OrderState.PAID) {
                // What chargebacks took from the payee is still in escrow.
                releaseEscrow();
            }
            move(OrderMove.REFUND_ALL);
        }
    }

    private long feeWithin(long refund) {
        return feeKept(refunded) - feeKept(refunded + refund);
    }

    private void payPayee() throws Refusal {
        long fee = feeKept(refunded);
        payee().post(left() - fee);
        fees().post(fee);
    }

    /** The fee given up so far is floor(fee × refunded / amount), so that many small refunds round only once. */
    private long feeKept(long afterRefunds) {
        BigInteger givenUp = BigInteger.valueOf(terms.fee())
                .multiply(BigInteger.valueOf(afterRefunds))
                .divide(BigInteger.valueOf(terms.amount()));
        return terms.fee() - givenUp.longValueExact();
    }

    private AccountDraft escrow() {
        return draft.ownAccount(SystemAccounts.escrow(terms.currency(), draft.context.set()), terms.currency());
    }

    private AccountDraft fees() {
        return draft.ownAccount(SystemAccounts.fees(terms.currency(), draft.context.set()), terms.currency());
    }

    EventType finish(EventType type) throws Refusal {
        Order after = new Order(
                before.order(),
                state,
                before.version() + 1,
                terms,
                payer,
                refunded,
                deadline,
                channel,
                charge,
                chargedBack,
                refunding,
                step,
                null,
                null);
        countOpen(draft, before, -1);
        countOpen(draft, after, 1);
        draft.order = after;
        return type;
    }

    /** An unfinished order keeps its payee and its payer from closing. */
    static void countOpen(EventDraft draft, Order order, int change) throws Refusal {
        if (order.state() == OrderState.CREATED
                || order.state() == OrderState.PAYING
                || order.state() == OrderState.PAID) {
            draft.account(order.terms().payee()).openItems += change;
            if (order.payer() != null && Names.isIn(order.payer(), draft.context.set())) {
                draft.account(order.payer()).openItems += change;
            }
        }
    }
}
