package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import java.util.function.BiConsumer;

/** What a command asks for. Each kind is a record that holds its own rule. */
public interface Action {
    /**
     * Runs the checks in order, and notes the changes in the draft.
     *
     * @throws Refusal at the first check that fails; the draft is then thrown away
     */
    EventType decide(EventDraft draft) throws Refusal;

    /** Whether a rejection uses up the command's id, so that a repeat gets the same answer. */
    default boolean remembersRejection() {
        return true;
    }

    /** Names what the rule will look for and may not find in memory, which is slow unless done for many at once. */
    default void prefetch(BiConsumer<StateTable<?>, String> read) {}
}
