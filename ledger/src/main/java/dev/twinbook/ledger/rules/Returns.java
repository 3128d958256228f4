package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rule for money that a bank had paid and has sent back. A command and the bank's own word book it once. */
public final class Returns {
    private Returns() {}

    /** @param fee what the bank kept or charged, which the account bears */
    public record ReturnPayout(
            String payout,
            long fee,
            @Nullable String reason,
            @Nullable LocalDate effectiveOn) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            return bookPayout(draft, find(draft, payout, Step.Kind.PAYOUT, "payout"), fee, reason, effectiveOn);
        }
    }

    /** The step that a command opened, if the caller may return it. */
    static Step find(EventDraft draft, String command, Step.Kind kind, String noun) throws Refusal {
        draft.authorizer.admin("book a return");
        Step step = BankSteps.lookUp(draft.state, StepPostings.id(draft.context.set(), command, kind));
        if (step == null) {
            throw new Refusal(Reason.UNKNOWN_TRANSFER, "no " + noun + " to a bank in this Set has the id " + command);
        }
        draft.authorizer.actFor(step.account());
        return step;
    }

    /** The fee that a {@code payout_returned} event charged its account. */
    public static long payoutFee(Event returned) {
        Step payout = returned.steps().get(0);
        return payout.amount()
                - returned.entries().stream()
                        .filter(entry -> entry.account().equals(payout.account()))
                        .mapToLong(Entry::amount)
                        .sum();
    }

    static boolean isReturned(StateView state, Step step) {
        IdempotencyRecord opening =
                state.get(StateTable.IDEMPOTENCY_RECORDS, step.opening().command());
        return opening != null && opening.reversed();
    }

    /** Whether the bank itself has said that it paid. A closed step keeps an operator's note until the bank agrees. */
    static boolean isPaidByBank(Step step) {
        return step.state() == Step.State.CLOSED && step.outcome() == Step.Outcome.SUCCEEDED && step.note() == null;
    }

    /**
     * Checks that a step can be returned, marks it as returned, and debits its channel. The caller must credit the
     * step's whole amount to its owner, and debit the fee.
     */
    static void takeFromBank(
            EventDraft draft, Step step, long fee, @Nullable String reason, @Nullable LocalDate effectiveOn)
            throws Refusal {
        String command = step.opening().command();
        if (isReturned(draft.state, step)) {
            throw new Refusal(Reason.ALREADY_REVERSED, command + " was already returned");
        }
        if (step.state() == Step.State.OPEN || step.outcome() != Step.Outcome.SUCCEEDED) {
            throw new Refusal(Reason.ILLEGAL_TRANSITION, command + " is not booked as paid by the bank");
        }
        if (step.state() == Step.State.DISPUTED || step.state() == Step.State.RESOLVED) {
            throw new Refusal(
                    Reason.ALREADY_REVERSED, "the money of " + command + " has already come back, to suspense");
        }
        IdempotencyRecord paid = requireNonNull(draft.state.get(StateTable.IDEMPOTENCY_RECORDS, command));
        EffectiveDates.applyToReversal(draft, effectiveOn, paid.effectiveDay(draft.context.zone()));
        StepPostings.channel(draft, step.peer(), step.currency()).post(fee - step.amount());
        draft.steps = List.of(step.in(Step.State.CLOSED, Step.Outcome.FAILED, reason));
        draft.reverses = command;
        draft.originalReference = step.opening().reference();
    }

    static EventType bookPayout(
            EventDraft draft, Step step, long fee, @Nullable String reason, @Nullable LocalDate effectiveOn)
            throws Refusal {
        takeFromBank(draft, step, fee, reason, effectiveOn);
        AccountDraft account = draft.debtor(step.account());
        StepPostings.giveBack(account, step, EventType.PAYOUT_RETURNED);
        account.post(-fee);
        return EventType.PAYOUT_RETURNED;
    }
}
