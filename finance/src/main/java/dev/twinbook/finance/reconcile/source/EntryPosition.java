package dev.twinbook.finance.reconcile.source;

import java.time.Instant;
import java.util.Comparator;

/** A place among an account's entries. With version 0, it is just before all those of its time. */
public record EntryPosition(Instant time, long version) implements Comparable<EntryPosition> {
    private static final Comparator<EntryPosition> ORDER =
            Comparator.comparing(EntryPosition::time).thenComparingLong(EntryPosition::version);

    public static EntryPosition before(Instant time) {
        return new EntryPosition(time, 0);
    }

    public EntryPosition orLater(EntryPosition other) {
        return compareTo(other) < 0 ? other : this;
    }

    @Override
    public int compareTo(EntryPosition other) {
        return ORDER.compare(this, other);
    }
}
