package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Cause;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Money between Sets moves in three events: one Set opens a step, its peer records an answer, and the first books it. */
public final class BetweenSets {
    /** The metadata key under which the receiving Set's event names the account that sent a transfer. */
    public static final String SENDER = "from";

    private BetweenSets() {}

    public record SendTransfer(Leg leg) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.authorizer.move(leg);
            AccountDraft from = draft.account(leg.from(), leg.currency());
            from.spend(leg.amount(), draft.context.day());
            from.post(-leg.amount());
            StepPostings.open(draft, Step.Kind.TRANSFER, Names.setOf(leg.to()), from, leg.to(), leg.amount());
            return EventType.TRANSFER_SENT;
        }
    }

    /** The peer's part of a step. The client's rights were checked where the step opened. */
    public record Deliver(Step.Kind kind, String account, long amount, String currency, Cause cause) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.cause = cause;
            AccountDraft here = draft.account(account, currency);
            AccountDraft clearing = StepPostings.clearing(draft, cause.set(), currency);
            if (kind == Step.Kind.COLLECT) {
                here.spend(amount, draft.context.day());
                here.post(-amount);
                clearing.post(amount);
                return EventType.MONEY_COLLECTED;
            }
            if (kind == Step.Kind.TRANSFER) {
                here.requireUnfrozen();
            }
            clearing.post(-amount);
            here.post(amount);
            return EventType.MONEY_RECEIVED;
        }
    }

    /** Stores a refusal as the peer's part of a step, unless the peer has stored an answer already. */
    public record Refuse(Reason reason, String message, Cause cause) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            draft.cause = cause;
            throw new Refusal(reason, message);
        }
    }

    /**
     * @param reason why the peer refused; null if it accepted
     * @param cause null if the peer knows the step's id from another payment, and so stored nothing
     */
    public record PeerAnswered(
            String step,
            @Nullable Reason reason,
            String message,
            @Nullable Cause cause) implements Action {
        @Override
        public EventType decide(EventDraft draft) throws Refusal {
            Step open = draft.state.get(StateTable.STEPS, step);
            if (open == null || !open.state().unanswered()) {
                throw new Refusal(Reason.UNKNOWN_STEP, "there is no open step " + step);
            }
            draft.cause = cause;
            if (open.state() == Step.State.SETTLED) {
                return reason == null
                        ? StepPostings.dispute(draft, open)
                        : StepPostings.change(
                                draft,
                                open.in(Step.State.CLOSED, open.outcome(), open.note()),
                                EventType.STEP_CONFIRMED);
            }
            return StepPostings.finish(
                    draft, open, Step.State.CLOSED, reason == null ? null : new Refusal(reason, message));
        }
    }

    /** What to send to a step's peer, which remembers the id, and so gives one answer however often it is asked. */
    public static Command delivery(Step step) {
        Step.Opening opening = step.opening();
        Cause cause = new Cause(Names.setOf(step.account()), opening.generation(), opening.seq(), opening.command());
        // A step between Sets is settled only by LostSteps.Withdraw, and must then move nothing that has not moved yet.
        Action deliver = step.state() == Step.State.SETTLED
                ? new Refuse(Reason.DECLINED, "the Set " + cause.set() + " has withdrawn it", cause)
                : new Deliver(step.kind(), requireNonNull(step.counterparty()), step.amount(), step.currency(), cause);
        return new Command(
                Names.ofStep(step.id()),
                step.peer(),
                requireNonNull(opening.digest()),
                opening.reference(),
                step.kind() == Step.Kind.TRANSFER ? Map.of(SENDER, step.account()) : null,
                deliver);
    }

    /** What to send to a step's own Set, given the peer's final reply to its {@link #delivery}. */
    public static Command answer(Step step, Reply stored) {
        Cause cause = stored.reason() == Reason.ID_CONFLICT
                ? null
                : new Cause(
                        step.peer(),
                        requireNonNull(stored.generation()),
                        requireNonNull(stored.seq()),
                        step.opening().command());
        String message = stored.message() == null ? "" : stored.message();
        return Command.repeatable(
                Names.ofStep(step.id()),
                Names.setOf(step.account()),
                new PeerAnswered(step.id(), stored.reason(), message, cause));
    }
}
