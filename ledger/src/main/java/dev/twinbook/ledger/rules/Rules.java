package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides commands. The rules do no I/O, and take the time as an argument. */
public final class Rules {
    private Rules() {}

    /**
     * Decides a command, applies its event to the state, and does the same for any command that must follow at once.
     *
     * @param applied gets each event after it was applied, in order; the first has the context's seq
     */
    public static Reply execute(
            State state, Caller caller, Command command, DecisionContext context, Consumer<Event> applied) {
        Decision decision = decide(state, caller, command, context);
        Event event = decision.event();
        if (event != null) {
            Fold.apply(state, event);
            applied.accept(event);
            Command sequel = BankSteps.sequel(event);
            if (sequel != null) {
                execute(state, caller, sequel, context.next(), applied);
            }
        }
        return decision.reply();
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
            return forbidden == null
                    ? repeated(earlier, command)
                    : forgotten(command, forbidden.reason, forbidden.explanation);
        }
        try {
            return stored(draft.toEvent(command.action().decide(draft)));
        } catch (Refusal refusal) {
            boolean remembered =
                    command.digest() != null && refusal.reason != Reason.FORBIDDEN && refusal.reason != Reason.INVALID;
            return remembered
                    ? stored(draft.toRejection(refusal))
                    : forgotten(command, refusal.reason, refusal.explanation);
        }
    }

    private static Decision repeated(IdempotencyRecord earlier, Command command) {
        return earlier.digest().equals(command.digest())
                ? new Decision(earlier.reply(command.id(), command.set(), true), null)
                : forgotten(command, Reason.ID_CONFLICT, "this id was already used for a different command");
    }

    /** Runs the rule only to learn whether the caller may send the command. Null if it may. */
    private static @Nullable Refusal forbidden(EventDraft draft) {
        try {
            draft.command.action().decide(draft);
            return null;
        } catch (Refusal refusal) {
            return refusal.reason == Reason.FORBIDDEN ? refusal : null;
        }
    }

    private static Decision stored(Event event) {
        return new Decision(event.reply(), event);
    }

    private static Decision forgotten(Command command, Reason reason, String message) {
        return new Decision(Reply.refused(command.id(), command.set(), reason, message), null);
    }
}
