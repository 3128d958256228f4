package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.StatementEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Entries of ours by one of their names and their amount. The chains run through the items, so one index is usable at a time. */
final class BookingIndex {
    private record Key(String name, long amount, String currency, int day) {}

    private final Map<Key, MatchItem<Booking>> first;
    private final boolean byDay;

    BookingIndex(List<MatchItem<Booking>> entries, Function<Booking, @Nullable String> nameOf, boolean byDay) {
        this.first = new HashMap<>();
        this.byDay = byDay;
        for (int i = entries.size() - 1; i >= 0; i--) {
            MatchItem<Booking> entry = entries.get(i);
            String name = nameOf.apply(entry.value);
            if (name != null && !name.isEmpty()) {
                entry.next = first.put(key(name, entry.amount, entry), entry);
            }
        }
    }

    boolean isEmpty() {
        return first.isEmpty();
    }

    /** Removes the first entry of that name and amount that suits the line. */
    @Nullable
    MatchItem<Booking> take(String name, long amount, MatchItem<StatementEntry> line) {
        Key key = key(name, amount, line);
        MatchItem<Booking> entry = first.remove(key);
        if (entry != null && Reversals.isDisputeOf(line, entry)) {
            first.put(key, entry);
            return null;
        }
        if (entry != null && entry.next != null) {
            first.put(key, entry.next);
        }
        return entry;
    }

    private Key key(String name, long amount, MatchItem<?> item) {
        return new Key(name, amount, item.currency, byDay ? item.day : 0);
    }
}
