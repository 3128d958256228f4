package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The members of a batch that are decided so far, each on the state that the earlier ones leave. */
final class BatchDraft {
    final List<Event> events = new ArrayList<>();

    private final EventDraft whole;
    private final DraftState state;

    /** By account: what has gone out, since {@code per_payment} limits the whole batch. */
    private final Map<String, Long> spent = new HashMap<>();

    private final Map<String, Map<String, Long>> amountsByApprovalType = new HashMap<>();

    private final EventTotals totals = EventTotals.ofBatch();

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
        draft.amountsInBatch = amountsByApprovalType;
        Event event = Rules.eventOf(draft);
        draft.noteSpending(spent);
        int earlier = events.size();
        Rules.apply(state, caller, member, event, draft.context, events::add);
        // An approve is followed by the event of what it approves.
        for (Event made : events.subList(earlier, events.size())) {
            if (made.status() == Status.PENDING) {
                throw new Refusal(
                        Reason.WOULD_WAIT,
                        made.approval() == null
                                ? "this command would be pending, so it cannot be part of a batch"
                                : "this command needs an approval, so it cannot be part of a batch");
            }
            requireRoomFor(made);
        }
    }

    private void requireRoomFor(Event event) throws Refusal {
        totals.add(event);
        String passed = totals.passedLimit();
        if (passed != null) {
            throw new Refusal(Reason.INVALID, "commands must " + passed);
        }
    }
}
