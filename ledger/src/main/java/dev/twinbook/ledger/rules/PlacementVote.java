package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks a Set to vote on where an {@code order@any} goes. A Set stores the first proposal for a key, and votes for it for ever.
 * No client can send it.
 */
public record PlacementVote(String key, String proposedSet) implements Action {
    private static final String KEY = "placement/";

    public static PlacementVote of(String merchant, String commandId, String proposedSet) {
        return new PlacementVote(KEY + merchant + "/" + commandId, proposedSet);
    }

    public static boolean isVote(Setting setting) {
        return setting.key().startsWith(KEY);
    }

    public PlacementVote proposing(String set) {
        return new PlacementVote(key, set);
    }

    public Command command(String voter) {
        return Command.repeatable(Names.OWN + "placement", voter, this);
    }

    /** The Set that the reply to this proposal votes for; null if the voter did not answer. */
    public @Nullable String votedSet(Reply reply) {
        if (reply.status() == Status.ACCEPTED) {
            return proposedSet;
        }
        return reply.reason() == Reason.VERSION_CONFLICT ? reply.message() : null;
    }

    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        Setting earlier = draft.state.get(StateTable.SETTINGS, key);
        if (earlier != null && earlier.value() != null) {
            throw new Refusal(Reason.VERSION_CONFLICT, earlier.value());
        }
        draft.setting = new Setting(key, proposedSet, 1);
        return EventType.SETTING_CHANGED;
    }

    @Override
    public void prefetch(BiConsumer<StateTable<?>, String> read) {
        read.accept(StateTable.SETTINGS, key);
    }
}
