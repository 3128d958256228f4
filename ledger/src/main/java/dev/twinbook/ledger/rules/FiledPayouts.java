package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The product's own commands about payouts that are paid by payment files. Their refusals are not stored. */
public final class FiledPayouts {
    private FiledPayouts() {}

    /** @param previous the file that the payout must be in now, which was never finished; null for none */
    public record FilePayout(
            String step, String file, @Nullable String previous) implements Action {
        public Command command(String set) {
            return Command.repeatable(Names.ofStep(step), set, this);
        }

        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step known = BankSteps.find(draft, step);
            if (!isUnpaid(known) || !Objects.equals(known.details().file(), previous)) {
                throw new Refusal(Reason.ILLEGAL_TRANSITION, "the step " + step + " waits for no file");
            }
            return StepPostings.change(draft, known.with(known.details().inFile(file)), EventType.PAYOUT_FILED);
        }
    }

    /**
     * A line of the bank's statement: the payout's debit, or the credit that brings a paid one back.
     *
     * @param fee what the bank kept of a payout that it sent back
     * @param day the line's, on which it counts in the books if that day is open and not before the payout's last event;
     *     null for today
     */
    public record OnStatement(
            String step,
            boolean returned,
            long fee,
            @Nullable LocalDate day) implements Action {
        public Command command(String set) {
            return Command.repeatable(Names.ofStep(step), set, this);
        }

        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step known = BankSteps.find(draft, step);
            Step.Outcome outcome = returned ? Step.Outcome.FAILED : Step.Outcome.SUCCEEDED;
            String reason = "the bank's statement shows it sent back";
            EventType type = fee > 0
                    ? Returns.bookPayout(draft, known, fee, reason, null)
                    : new BankSteps.BankAnswered(step, known.peer(), known.amount(), known.currency(), outcome, reason)
                            .decide(draft);
            IdempotencyRecord last = draft.state.get(
                    StateTable.IDEMPOTENCY_RECORDS, known.opening().command());
            LocalDate closedThrough = LockBooks.closedThrough(draft.state);
            if (last != null
                    && day != null
                    && !day.isBefore(last.effectiveDay(draft.context.zone()))
                    && day.toEpochDay() < draft.context.day()
                    && (closedThrough == null || day.isAfter(closedThrough))) {
                EffectiveDates.apply(draft, day);
            }
            return type;
        }
    }

    /** Whether it is a payout by file, and neither the bank nor an operator has given it an outcome. */
    public static boolean isUnpaid(Step step) {
        return step.details().byFile() && step.state() == Step.State.OPEN && step.outcome() == null;
    }
}
