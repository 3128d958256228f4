package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;

/** Decides a command. It is pure: it changes nothing, and {@link Fold} applies what it decides. */
public final class Rules {
    private Rules() {}

    /** Every deadline up to the moment's time must have been decided first. */
    public static Decision decide(StateView state, Caller caller, Command command, Moment moment) {
        Receipt earlier = command.digest() == null ? null : state.get(Table.RECEIPTS, command.id());
        if (earlier != null) {
            return earlier.digest().equals(command.digest())
                    ? new Decision(earlier.reply(command.id(), command.set(), true), null)
                    : forgotten(command, Reason.ID_CONFLICT, "this id was already used for a different command");
        }
        Draft draft = new Draft(state, caller, command, moment);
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

    private static Decision stored(Event event) {
        return new Decision(event.reply(), event);
    }

    private static Decision forgotten(Command command, Reason reason, String message) {
        return new Decision(Reply.refused(command.id(), command.set(), reason, message), null);
    }
}
