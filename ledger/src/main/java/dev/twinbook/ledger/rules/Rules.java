package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import org.jspecify.annotations.Nullable;

/** Decides a command. It is pure: it changes nothing, and {@link Fold} applies what it decides. */
public final class Rules {
    private Rules() {}

    /** Every deadline up to the moment's time must have been decided first. */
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
