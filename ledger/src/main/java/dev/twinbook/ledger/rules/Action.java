package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;

/** What a command asks for. Each kind is a record that holds its own rule. */
public interface Action {
    /**
     * Runs the checks in order, and notes the changes in the draft.
     *
     * @throws Refusal at the first check that fails; the draft is then thrown away
     */
    EventType decide(Draft draft) throws Refusal;
}
