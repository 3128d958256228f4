package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a batch that are decided so far, each on the state that the earlier ones leave. */
final class BatchDraft {
    final List<Event> events = new ArrayList<>();

    private final EventDraft whole;
    private final DraftState state;

    /** By account: what has gone out, since {@code per_payment} limits the whole batch. */
    private final Map<String, Long> spent = new HashMap<>();

    private long legs;
    private long text;

    BatchDraft(EventDraft whole) {
        this.whole = whole;
        this.state = new DraftState(whole.state);
    }

    void decide(Command member) throws Refusal {
        if (!member.set().equals(whole.context.set())) {
            throw new Refusal(
                    Reason.WRONG_SET,
                    "the batch is for the Set " + whole.context.set() + ", but this command for " + member.set());
        }
        Caller caller = whole.authorizer.caller();
        EventDraft draft = new EventDraft(state, caller, member, whole.context.after(events.size()));
        draft.joinBatch(whole, spent);
        Event event = Rules.eventOf(draft);
        if (event.status() == Status.PENDING) {
            throw new Refusal(Reason.WOULD_WAIT, "this command would be pending, so it cannot be part of a batch");
        }
        requireRoomFor(event);
        draft.noteSpending(spent);
        Rules.apply(state, caller, event, draft.context, events::add);
    }

    /** Only the event shows the size, since a reversal's legs and an order's metadata come from the state. */
    private void requireRoomFor(Event event) throws Refusal {
        int moved = event.entries().size() / 2;
        legs += moved;
        text += length(event.metadata()) * Math.max(1, moved)
                + (event.order() == null ? 0 : length(event.order().terms().metadata()))
                + (event.document() == null ? 0 : event.document().size());
        if (legs > CommandLimits.BATCH_LEGS) {
            throw new Refusal(Reason.INVALID, "commands must move at most " + CommandLimits.BATCH_LEGS + " legs");
        }
        if (text > CommandLimits.BATCH_TEXT) {
            throw new Refusal(
                    Reason.INVALID,
                    "commands must hold at most " + (CommandLimits.BATCH_TEXT >> 20)
                            + " MiB of documents and metadata");
        }
    }

    private static long length(@Nullable Map<String, String> metadata) {
        return metadata == null
                ? 0
                : metadata.entrySet().stream()
                        .mapToLong(
                                note -> note.getKey().length() + note.getValue().length())
                        .sum();
    }
}
