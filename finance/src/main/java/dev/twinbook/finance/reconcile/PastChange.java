package dev.twinbook.finance.reconcile;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change in a subject's history.
 *
 * @param by the name of the token that made it; null, like the time, if version 0.1.0 did
 * @param note a resolution's
 * @param staysBooked the ids of its suggested commands, which an undo does not reverse
 * @param opened how many breaks it opened
 * @param closed how many breaks it cleared or resolved
 */
public record PastChange(
        ReconciliationChange change,
        @Nullable String by,
        @Nullable Instant time,
        @Nullable String note,
        List<String> staysBooked,
        int opened,
        int closed,
        State state,
        @Nullable String undoneBy,
        @Nullable Instant undoneAt) {
    public enum State {
        UNDOABLE,
        /** Later changes must be taken back first. */
        BUILT_ON,
        /** Its undo has begun and not ended. */
        UNDOING,
        UNDONE
    }

    PastChange undone(String caller, Instant now) {
        return new PastChange(change, by, time, note, staysBooked, opened, closed, State.UNDONE, caller, now);
    }
}
