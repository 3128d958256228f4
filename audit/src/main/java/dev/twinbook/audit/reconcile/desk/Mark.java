package dev.twinbook.audit.reconcile.desk;

import java.time.Instant;
import java.util.Comparator;

/** A place among an account's entries. With version 0, it is just before all those of its time. */
public record Mark(Instant time, long version) implements Comparable<Mark> {
    private static final Comparator<Mark> ORDER =
            Comparator.comparing(Mark::time).thenComparingLong(Mark::version);

    public static Mark before(Instant time) {
        return new Mark(time, 0);
    }

    public Mark orLater(Mark other) {
        return compareTo(other) < 0 ? other : this;
    }

    @Override
    public int compareTo(Mark other) {
        return ORDER.compare(this, other);
    }
}
