package dev.twinbook.projections.query;

import dev.twinbook.projections.sql.Transaction;
import java.time.Instant;
import java.util.Comparator;

/** Where a transaction stands among those of all Sets. Within a Set, time never goes backwards as the seq grows. */
public record Place(Instant time, String set, long seq) implements Comparable<Place> {
    private static final Comparator<Place> ORDER =
            Comparator.comparing(Place::time).thenComparing(Place::set).thenComparingLong(Place::seq);

    public static Place of(Transaction transaction) {
        return new Place(transaction.time(), transaction.set(), transaction.seq());
    }

    /** The place in another Set that has the same transactions of that Set before it. */
    Place in(String other) {
        return other.equals(set) ? this : new Place(time, other, other.compareTo(set) < 0 ? Long.MAX_VALUE : 0);
    }

    @Override
    public int compareTo(Place other) {
        return ORDER.compare(this, other);
    }
}
