package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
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

    private final Draft draft;
    private final Order before;
    private long refunded;

    OrderDraft(Draft draft, String name) throws Refusal {
        Order stored = draft.state.get(Table.ORDERS, name);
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
    }

    void move(OrderMove move) throws Refusal {
        state = move.from(before);
        if (state != before.state()) {
            deadline = null;
        }
    }

    /** What can still be refunded. */
    long left() {
        return terms.amount() - refunded;
    }

    AccountDraft payee() throws Refusal {
        return draft.account(terms.payee());
    }

    /** Credits the order's amount: to escrow, or straight to the payee where nothing is to be confirmed. */
    void receivePayment() throws Refusal {
        Long confirmWithin = terms.confirmWithinMillis();
        if (confirmWithin == null) {
            payPayee();
        } else {
            escrow().post(terms.amount());
            deadline = draft.moment.time().plusMillis(confirmWithin);
        }
    }

    void releaseEscrow() throws Refusal {
        escrow().post(-left());
        payPayee();
    }

    /** Debits a refund: from escrow, or from the payee and the fees in the proportion in which they were paid. */
    void takeRefund(long refund, boolean fromEscrow) throws Refusal {
        long feeBefore = feeKept();
        refunded += refund;
        if (fromEscrow) {
            escrow().post(-refund);
            return;
        }
        long feeBack = feeBefore - feeKept();
        AccountDraft payee = payee();
        payee.spend(refund - feeBack, draft.moment.day());
        payee.post(feeBack - refund);
        fees().post(-feeBack);
    }

    private void payPayee() throws Refusal {
        long fee = feeKept();
        payee().post(left() - fee);
        fees().post(fee);
    }

    /** The fee given up so far is floor(fee × refunded / amount), so that many small refunds round only once. */
    private long feeKept() {
        BigInteger givenUp = BigInteger.valueOf(terms.fee())
                .multiply(BigInteger.valueOf(refunded))
                .divide(BigInteger.valueOf(terms.amount()));
        return terms.fee() - givenUp.longValueExact();
    }

    private AccountDraft escrow() {
        return draft.ownAccount(OwnAccounts.escrow(terms.currency(), draft.moment.set()), terms.currency());
    }

    private AccountDraft fees() {
        return draft.ownAccount(OwnAccounts.fees(terms.currency(), draft.moment.set()), terms.currency());
    }

    EventType finish(EventType type) throws Refusal {
        Order after = new Order(before.order(), state, before.version() + 1, terms, payer, refunded, deadline);
        countOpen(draft, before, -1);
        countOpen(draft, after, 1);
        draft.order = after;
        return type;
    }

    /** An unfinished order keeps its payee and its payer from closing. */
    static void countOpen(Draft draft, Order order, int change) throws Refusal {
        if (order.state() == OrderState.CREATED
                || order.state() == OrderState.PAYING
                || order.state() == OrderState.PAID) {
            draft.account(order.terms().payee()).openItems += change;
            if (order.payer() != null && Names.isIn(order.payer(), draft.moment.set())) {
                draft.account(order.payer()).openItems += change;
            }
        }
    }
}
