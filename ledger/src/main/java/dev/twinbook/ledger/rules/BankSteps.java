package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.rules.StepPostings.change;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.PayoutDetails;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that send money to a bank, and that book what a bank or an operator says of a step. */
public final class BankSteps {
    private BankSteps() {}

    /** @param byFile whether its channel pays by payment files */
    public record Payout(
            String account,
            String channel,
            long amount,
            String currency,
            String destination,
            @Nullable String name,
            boolean byFile)
            implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.debit(account);
            AccountDraft from = draft.account(account, currency);
            from.spend(amount, draft.context.day());
            if (Names.isOwn(draft.command.id())) {
                // Settlement never pays out credit, even if the account has spent its money since the plan was made.
                from.requireOwnMoney(amount);
            }
            from.post(-amount);
            StepPostings.open(draft, Step.Kind.PAYOUT, channel, from, destination, amount);
            draft.steps =
                    List.of(draft.steps.get(0).with(new PayoutDetails(name, draft.command.metadata(), byFile, null)));
            return EventType.PAYOUT_SENT;
        }
    }

    /** A bank's final word. Its refusals are not stored: {@code illegal_transition} means that it is already booked. */
    public record BankAnswered(
            String step, String channel, long amount, String currency, Step.Outcome outcome, String message)
            implements Action {
        public Command command(String set) {
            return Command.repeatable(Names.ofStep(step), set, this);
        }

        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step known = find(draft, step);
            if (!known.kind().atBank() || !known.peer().equals(channel)) {
                throw unknown(step);
            }
            if (known.amount() != amount || !known.currency().equals(currency)) {
                throw new Refusal(Reason.INVALID, "the step " + step + " has another amount or currency");
            }
            if (known.state() == Step.State.OPEN) {
                return finish(draft, known, Step.State.CLOSED, outcome, message);
            }
            if (known.state() == Step.State.SETTLED && known.outcome() == outcome) {
                return change(draft, known.in(Step.State.CLOSED, outcome, null), EventType.STEP_CONFIRMED);
            }
            // One contradiction is booked. More would let two old answers, repeated in turn, move money for ever.
            if (known.outcome() == outcome
                    || known.state() == Step.State.DISPUTED
                    || known.state() == Step.State.RESOLVED
                    || Returns.isReturned(draft.state, known)) {
                throw alreadyDealtWith(known);
            }
            if (known.kind() == Step.Kind.PAYOUT && Returns.isPaidByBank(known)) {
                return Returns.bookPayout(draft, known, 0, message, null);
            }
            if (known.kind() == Step.Kind.BANK_REFUND && Returns.isPaidByBank(known)) {
                return OrderRefunds.takeBack(draft, known, 0, message, null);
            }
            return StepPostings.dispute(draft, known);
        }
    }

    /** An operator's word on an open step. The writer follows it at once with {@link #sequel}. */
    public record SettleStep(String step, Step.Outcome outcome, String reason) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step open = findForOperator(draft, step, Step.State.OPEN);
            requireAtBank(open);
            // A trial, so that a settlement which could not be booked is refused.
            finish(draft, open, Step.State.SETTLED, outcome, reason);
            draft.startOver();
            return change(draft, open.in(Step.State.OPEN, outcome, reason), EventType.STEP_SETTLED);
        }
    }

    /**
     * Takes a disputed or settled step off the list. Money in suspense moves by an ordinary transfer. A settled step is
     * no longer asked about, but a callback that contradicts it is still booked.
     */
    public record ResolveStep(String step, String reason) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step listed = findForOperator(draft, step, Step.State.DISPUTED, Step.State.SETTLED);
            if (listed.state() == Step.State.SETTLED) {
                requireAtBank(listed);
            }
            Step.State next = listed.state() == Step.State.DISPUTED ? Step.State.RESOLVED : Step.State.CLOSED;
            return change(draft, listed.in(next, listed.outcome(), reason), EventType.STEP_RESOLVED);
        }
    }

    private record BookSettlement(Step step) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            return finish(draft, step, Step.State.SETTLED, step.outcome(), "an operator settled it as failed");
        }
    }

    /** The command that must be decided next, in the same batch: an event answers one command, and a settlement two. */
    public static @Nullable Command sequel(Event event) {
        if (event.type() != EventType.STEP_SETTLED || event.steps().get(0).state() != Step.State.OPEN) {
            return null;
        }
        Step step = event.steps().get(0);
        return Command.repeatable(Names.ofStep(step.id()), event.set(), new BookSettlement(step));
    }

    private static EventType finish(
            EventDraft draft, Step step, Step.State next, Step.@Nullable Outcome outcome, String why) throws Refusal {
        return StepPostings.finish(
                draft, step, next, outcome == Step.Outcome.SUCCEEDED ? null : new Refusal(Reason.DECLINED, why));
    }

    private static void requireAtBank(Step step) throws Refusal {
        if (!step.kind().atBank()) {
            throw new Refusal(
                    Reason.ILLEGAL_TRANSITION, "only the Set " + step.peer() + " can answer the step " + step.id());
        }
    }

    private static Step findForOperator(EventDraft draft, String id, Step.State... expected) throws Refusal {
        draft.authorizer.admin("settle or resolve a step");
        Step step = find(draft, id);
        draft.authorizer.actFor(step.account());
        if (step.order() != null) {
            // The step names one payee, but its outcome is that of every part.
            for (PartDraft part : new OrderDraft(draft, step.order()).parts) {
                draft.authorizer.actFor(part.payee());
            }
        }
        if (!List.of(expected).contains(step.state())) {
            throw alreadyDealtWith(step);
        }
        return step;
    }

    static @Nullable Step lookUp(StateView state, String id) {
        Step listed = state.get(StateTable.STEPS, id);
        return listed != null ? listed : state.get(StateTable.PAST_STEPS, id);
    }

    static Step find(EventDraft draft, String id) throws Refusal {
        Step step = lookUp(draft.state, id);
        if (step == null) {
            throw unknown(id);
        }
        return step;
    }

    private static Refusal unknown(String id) {
        return new Refusal(Reason.UNKNOWN_STEP, "there is no step " + id);
    }

    private static Refusal alreadyDealtWith(Step step) {
        return new Refusal(Reason.ILLEGAL_TRANSITION, "the step " + step.id() + " is " + EnumNames.of(step.state()));
    }
}
