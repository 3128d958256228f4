package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides commands. The rules do no I/O, and take the time as an argument. */
public final class Rules {
    private Rules() {}

    /**
     * Decides a command, applies its events to the state, and does the same for any command that must follow at once.
     *
     * @param applied gets each event after it was applied, in order; the first has the context's seq
     */
    public static Reply execute(
            State state, Caller caller, Command command, DecisionContext context, Consumer<Event> applied) {
        Decision decision = decide(state, caller, command, context);
        Event event = decision.event();
        if (event != null) {
            List<Event> members = decision.memberEvents();
            for (int i = 0; i < members.size(); i++) {
                Fold.apply(state, members.get(i));
                applied.accept(members.get(i));
            }
            apply(state, caller, command, event, context, applied);
        }
        return decision.reply();
    }

    /** @param context that of the command, which may be at an earlier seq than the event */
    static void apply(
            State state,
            Caller caller,
            Command command,
            Event event,
            DecisionContext context,
            Consumer<Event> applied) {
        Fold.apply(state, event);
        applied.accept(event);
        Approval approval = event.approval();
        if (approval != null && approval.state() != Approval.State.PENDING) {
            Step.Outcome settled = command.action() instanceof LostApprovals.DecideAgain again ? again.settled() : null;
            DecisionContext next = context.after(event.seq() - context.seq() + 1);
            apply(state, caller, command, Approvals.conclusion(state, event, approval, settled, next), next, applied);
        }
        Command sequel = BankSteps.sequel(event);
        if (sequel != null) {
            execute(state, caller, sequel, context.after(event.seq() - context.seq() + 1), applied);
        }
    }

    /** Runs a command's rule. A check that holds for every command belongs here, where batches' members pass too. */
    static Event eventOf(EventDraft draft) throws Refusal {
        draft.authorizer.send();
        return ApprovalRequests.screen(
                draft, draft.toEvent(draft.command.action().decide(draft)));
    }

    /** Whether an applied event has work for a saga or may have made a notification due. */
    public static boolean needsFollowUp(StateView state, Event event) {
        return !event.steps().isEmpty() || NoticeQueues.mayBecomeDue(state, event);
    }

    /** Names the keys that deciding the command will look for and may not find in memory. */
    public static void prefetch(Command command, BiConsumer<StateTable<?>, String> read) {
        if (command.digest() != null) {
            read.accept(StateTable.IDEMPOTENCY_RECORDS, command.id());
        }
        command.action().prefetch(read);
    }

    /** Changes nothing. Every deadline up to the context's time must have been decided first. */
    public static Decision decide(StateView state, Caller caller, Command command, DecisionContext context) {
        IdempotencyRecord earlier =
                command.digest() == null ? null : state.get(StateTable.IDEMPOTENCY_RECORDS, command.id());
        if (earlier != null && earlier.isFrom(caller)) {
            return repeated(earlier, command);
        }
        EventDraft draft = new EventDraft(state, caller, command, context);
        if (earlier != null) {
            Refusal forbidden = forbidden(draft);
            return forbidden == null ? repeated(earlier, command) : forgotten(draft, forbidden);
        }
        try {
            Event event = eventOf(draft);
            return new Decision(event.reply(), draft.memberEvents, event);
        } catch (Refusal refusal) {
            boolean remembered = command.digest() != null
                    && command.action().remembersRejection()
                    // An import's ids are fixed, and its account may still await an approval.
                    && !command.id().startsWith(FinanceRights.IMPORT_CREDIT)
                    && refusal.reason != Reason.FORBIDDEN
                    && refusal.reason != Reason.INVALID
                    && refusal.reason != Reason.ID_CONFLICT;
            return remembered ? stored(draft.toRejection(refusal)) : forgotten(draft, refusal);
        }
    }

    private static Decision repeated(IdempotencyRecord earlier, Command command) {
        return earlier.digest().equals(command.digest())
                ? new Decision(earlier.reply(command.id(), command.set(), true), List.of(), null)
                : forgotten(command, Reason.ID_CONFLICT, "this id was already used for a different command", null);
    }

    /** Runs the rule only to learn whether the caller may send the command. Null if it may. */
    static @Nullable Refusal forbidden(EventDraft draft) {
        try {
            draft.authorizer.send();
            draft.command.action().decide(draft);
            return null;
        } catch (Refusal refusal) {
            return refusal.reason == Reason.FORBIDDEN ? refusal : null;
        }
    }

    private static Decision stored(Event event) {
        return new Decision(event.reply(), List.of(), event);
    }

    private static Decision forgotten(EventDraft draft, Refusal why) {
        return forgotten(draft.command, why.reason, why.explanation, draft.batch == null ? null : draft.batch.index());
    }

    private static Decision forgotten(Command command, Reason reason, String message, @Nullable Integer index) {
        return new Decision(
                Reply.refused(command.id(), command.set(), reason, message).atIndex(index), List.of(), null);
    }
}
