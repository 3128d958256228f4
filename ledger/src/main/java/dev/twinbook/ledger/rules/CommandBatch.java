package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.BatchPlace;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reason;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Commands that are booked in order, all or none.
 *
 * @param members each under its id {@link BatchPlace#memberId}; none is a batch
 */
public record CommandBatch(List<Command> members) implements Action {
    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        // With its own id taken, the batch is decided only to check the caller's rights.
        if (draft.state.get(StateTable.IDEMPOTENCY_RECORDS, draft.command.id()) == null) {
            requireFreeIds(draft);
        }
        BatchDraft batch = new BatchDraft(draft);
        for (int i = 0; i < members.size(); i++) {
            draft.batch = place(draft, i);
            batch.decide(members.get(i));
        }
        draft.batch = new BatchPlace(draft.command.id(), members.size(), null);
        draft.memberEvents = batch.events;
        return EventType.BATCH_ACCEPTED;
    }

    private void requireFreeIds(EventDraft draft) throws Refusal {
        for (int i = 0; i < members.size(); i++) {
            String id = members.get(i).id();
            if (draft.state.get(StateTable.IDEMPOTENCY_RECORDS, id) != null) {
                draft.batch = place(draft, i);
                throw new Refusal(Reason.ID_CONFLICT, "the id " + id + ", which a member needs, was already used");
            }
        }
    }

    /** A refusal leaves it in the draft, so that the rejection names its cause. */
    private BatchPlace place(EventDraft draft, int index) {
        return new BatchPlace(draft.command.id(), members.size(), index);
    }

    @Override
    public void prefetch(BiConsumer<StateTable<?>, String> read) {
        members.forEach(member -> Rules.prefetch(member, read));
    }
}
