package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Fee;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderState;

/**
 * One part of an order while a rule works on it. Its state and what was given back say where its money belongs: in
 * escrow, or with its payee and fee accounts. A rule changes those two, and then posts the difference.
 */
final class PartDraft {
    /** Checks an account, if need be, before the difference is posted to it. */
    private interface AccountCheck {
        AccountDraft open(String name, long change) throws Refusal;
    }

    final OrderPart before;
    OrderState state;
    long refunded;
    long refunding;
    long chargedBack;
    long chargedBackFromEscrow;
    long bankFee;

    private final EventDraft draft;
    private final String currency;
    private boolean returnsToEscrow;
    private OrderState postedState;
    private long postedGivenBack;

    PartDraft(EventDraft draft, String currency, OrderPart before) {
        this.draft = draft;
        this.currency = currency;
        this.before = before;
        state = before.state();
        refunded = before.refunded();
        refunding = before.refunding();
        chargedBack = before.chargedBack();
        chargedBackFromEscrow = before.chargedBackFromEscrow();
        returnsToEscrow = before.returnsToEscrow();
        postedState = state;
        postedGivenBack = givenBack();
    }

    String payee() {
        return before.payee();
    }

    long refundable() {
        return Math.max(0, before.amount() - refunded - chargedBack);
    }

    long inEscrow() {
        return state == OrderState.PAID ? before.amount() - givenBack() : 0;
    }

    private long givenBack() {
        return refunded + refunding + chargedBackFromEscrow;
    }

    /** Checks that the payee and the fee accounts can take a new payment. */
    void requirePayable() throws Refusal {
        draft.account(payee(), currency).requireUnfrozen();
        for (Fee fee : before.fees()) {
            if (isNamed(fee)) {
                draft.account(fee.to(), currency).requireUnfrozen();
            }
        }
    }

    /**
     * Debits a refund. The payee must have its share. An admin's refund may overdraw a fee account, as any refund may
     * {@code sys.fees}. Other tokens could make money that way, by naming an account of their own and emptying it.
     */
    void takeRefund(long amount) throws Refusal {
        refunding = amount;
        post((name, change) -> {
            AccountDraft account = draft.account(name);
            long share = Math.max(0, -change);
            if (!name.equals(payee()) && draft.authorizer.caller().admin()) {
                account.spendRegardlessOfFunds(share, draft.context.day());
            } else {
                account.spend(share, draft.context.day());
            }
            return account;
        });
    }

    /** Undoes {@link #takeRefund}, made on that day. */
    void putRefundBack(long day) throws Refusal {
        refunding = 0;
        post((name, change) -> {
            AccountDraft account = draft.debtor(name);
            account.unspend(Math.max(0, change), day);
            return account;
        });
    }

    /** The refund has reached its sources. */
    void countRefund(boolean paidByBank) throws Refusal {
        refunded += refunding;
        refunding = 0;
        if (refundable() == 0) {
            returnsToEscrow = paidByBank && state == OrderState.PAID && inEscrow() == 0;
            // What chargebacks took from the payee may still be in escrow, and goes to the payee.
            state = OrderState.REFUNDED;
            post();
        }
    }

    /** Posts money that the bank gave back. A refunded part goes back to the state that it had before. */
    void takeBack() throws Refusal {
        if (state == OrderState.REFUNDED && (refundable() > 0 || givenBack() < postedGivenBack)) {
            state = returnsToEscrow ? OrderState.PAID : OrderState.CLOSED;
            returnsToEscrow = false;
        }
        post();
    }

    /** For money that no freeze, limit or closing can stop. */
    void post() throws Refusal {
        post((name, change) -> draft.debtor(name));
    }

    private void post(AccountCheck accounts) throws Refusal {
        long wasInEscrow = postedState == OrderState.PAID ? before.amount() - postedGivenBack : 0;
        if (inEscrow() != wasInEscrow) {
            OrderDraft.escrow(draft, currency).post(inEscrow() - wasInEscrow);
        }
        if (state.wasReleased()) {
            long toPayee =
                    before.amount() - givenBack() - (postedState.wasReleased() ? before.amount() - postedGivenBack : 0);
            for (Fee fee : before.fees()) {
                toPayee -= change(fee);
            }
            accounts.open(payee(), toPayee).post(toPayee);
            for (Fee fee : before.fees()) {
                long change = change(fee);
                if (change != 0) {
                    (isNamed(fee) ? accounts.open(fee.to(), change) : draft.ownAccount(fee.to(), currency))
                            .post(change);
                }
            }
        }
        postedState = state;
        postedGivenBack = givenBack();
    }

    private long change(Fee fee) {
        return before.kept(fee, givenBack()) - (postedState.wasReleased() ? before.kept(fee, postedGivenBack) : 0);
    }

    /** Whether it goes to an account of the users' own, rather than to {@code sys.fees}. */
    private boolean isNamed(Fee fee) {
        return !Names.isOwn(fee.to()) || !fee.to().equals(SystemAccounts.fees(currency, draft.context.set()));
    }

    OrderPart after() {
        return new OrderPart(
                before.part(),
                before.payee(),
                before.amount(),
                before.fees(),
                state,
                refunded,
                refunding,
                chargedBack,
                chargedBackFromEscrow,
                returnsToEscrow);
    }
}
