package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.PartChange;
import dev.twinbook.schemas.reply.Reason;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Books disputes. The bank has already moved the money, so no freeze, limit, closing or lack of funds can stop them. */
public final class Chargebacks {
    private Chargebacks() {}

    /** @param fee whatever more the bank took */
    public record ChargebackOrder(
            String order,
            long amount,
            @Nullable LocalDate effectiveOn,
            @Nullable String part,
            long fee) implements OrderAction {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.admin("book a chargeback");
            OrderDraft charged = new OrderDraft(draft, order);
            PartDraft disputed = charged.part(part);
            draft.authorizer.debit(disputed.payee());
            if (charged.channel == null) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, order + " has not been paid by a channel");
            }
            long paidByBank = charged.sources.get(charged.sources.size() - 1).amount();
            long left = Math.min(
                    paidByBank - charged.before.chargedBack(), disputed.before.amount() - disputed.chargedBack);
            if (amount > left) {
                throw new Refusal(Reason.REFUND_EXCEEDS_PAYMENT, order + " has " + left + " left to charge back");
            }
            if (fee > Long.MAX_VALUE - amount) {
                throw new Refusal(Reason.OVERFLOW, "the amount and the fee would not fit in 64 bits");
            }
            if (effectiveOn != null) {
                EffectiveDates.applyToReversal(draft, effectiveOn, dayPaid(draft, charged));
            }
            long fromEscrow = Math.min(amount, disputed.inEscrow());
            disputed.chargedBack += amount;
            disputed.chargedBackFromEscrow += fromEscrow;
            disputed.bankFee = fee;
            disputed.post();
            draft.debtor(disputed.payee()).post(fromEscrow - amount - fee);
            channel(draft, charged).post(amount + fee);
            return charged.finish(EventType.ORDER_CHARGED_BACK);
        }
    }

    /** @param fee how much of the chargeback's fee the bank gave back */
    public record ReverseChargeback(
            String chargeback, long fee, @Nullable LocalDate effectiveOn) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.admin("reverse a chargeback");
            OrderDebit debit = draft.state.get(StateTable.ORDER_DEBITS, chargeback);
            if (debit == null || debit.changes().get(0).chargedBack() == 0) {
                throw new Refusal(
                        Reason.UNKNOWN_TRANSFER, "no accepted chargeback in this Set has the id " + chargeback);
            }
            PartChange taken = debit.changes().get(0);
            OrderDraft charged = new OrderDraft(draft, debit.order());
            PartDraft disputed = charged.part(taken.part());
            draft.authorizer.actFor(disputed.payee());
            IdempotencyRecord booked = requireNonNull(draft.state.get(StateTable.IDEMPOTENCY_RECORDS, chargeback));
            if (booked.reversed()) {
                throw new Refusal(Reason.ALREADY_REVERSED, chargeback + " was already reversed");
            }
            if (fee > taken.bankFee()) {
                throw new Refusal(Reason.INVALID, "fee must be at most the chargeback's, which is " + taken.bankFee());
            }
            EffectiveDates.applyToReversal(draft, effectiveOn, booked.effectiveDay(draft.context.zone()));
            channel(draft, charged).post(-taken.chargedBack() - fee);
            disputed.chargedBack -= taken.chargedBack();
            disputed.chargedBackFromEscrow -= taken.chargedBackFromEscrow();
            disputed.bankFee = -fee;
            disputed.takeBack();
            draft.debtor(disputed.payee()).post(taken.chargedBack() - taken.chargedBackFromEscrow() + fee);
            draft.reverses = chargeback;
            draft.originalReference = debit.reference();
            return charged.finish(EventType.ORDER_CHARGEBACK_REVERSED);
        }
    }

    private static LocalDate dayPaid(EventDraft draft, OrderDraft order) throws Refusal {
        String payment =
                BankSteps.find(draft, requireNonNull(order.charge)).opening().command();
        return requireNonNull(draft.state.get(StateTable.IDEMPOTENCY_RECORDS, payment))
                .effectiveDay(draft.context.zone());
    }

    private static AccountDraft channel(EventDraft draft, OrderDraft order) {
        return StepPostings.channel(draft, requireNonNull(order.channel), order.terms.currency());
    }
}
