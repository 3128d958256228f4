package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.TextLength;
import org.jspecify.annotations.Nullable;

/**
 * The size of the events that a writer decides in one go. The commands do not show it: a reversal's legs come from the
 * state, and each event of an order or an approval repeats all of it.
 */
public final class EventTotals {
    private final long maxLegs;
    private final long maxText;
    private long legs;
    private long text;

    private EventTotals(long maxLegs, long maxText) {
        this.maxLegs = maxLegs;
        this.maxText = maxText;
    }

    static EventTotals ofBatch() {
        return new EventTotals(CommandLimits.BATCH_LEGS, CommandLimits.BATCH_TEXT);
    }

    public static EventTotals ofDryRun() {
        return new EventTotals(CommandLimits.DRY_RUN_LEGS, CommandLimits.DRY_RUN_TEXT);
    }

    public void add(Event event) {
        int moved = event.entries().size() / 2;
        legs += moved;
        text += TextLength.of(event.metadata()) * Math.max(1, moved)
                + (event.order() == null ? 0 : TextLength.of(event.order()))
                + (event.approval() == null ? 0 : TextLength.of(event.approval()))
                + (event.document() == null ? 0 : event.document().size());
    }

    /** The limit that the events have passed, in words; null if they are within both. */
    public @Nullable String passedLimit() {
        if (legs > maxLegs) {
            return "move at most " + maxLegs + " legs";
        }
        return text > maxText
                ? "hold at most " + (maxText >> 20) + " MiB of documents, metadata, baskets and approvals"
                : null;
    }
}
