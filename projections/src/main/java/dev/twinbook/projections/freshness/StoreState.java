package dev.twinbook.projections.freshness;

/** What a store does about one Set's log, as seen from outside. */
public enum StoreState {
    FOLLOWING,
    /** It works off what it missed while it was refilling, stuck or down. */
    CATCHING_UP,
    /** It has lost events that it had, and does not have them back yet. */
    REFILLING,
    /** It answers, but takes no events. */
    STUCK,
    DOWN;

    boolean slowsBulkWork() {
        return this == FOLLOWING || this == CATCHING_UP;
    }
}
