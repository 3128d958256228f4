package dev.twinbook.audit.reconcile.match;

import dev.twinbook.audit.statement.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Entries of ours by one of their names and their amount. The chains run through the items, so one index is usable at a time. */
final class Index {
    private record Key(String name, long amount, String currency, int day) {}

    private final Map<Key, Item<Booking>> first;
    private final boolean byDay;

    Index(List<Item<Booking>> entries, Function<Booking, @Nullable String> nameOf, boolean byDay) {
        this.first = new HashMap<>();
        this.byDay = byDay;
        for (int i = entries.size() - 1; i >= 0; i--) {
            Item<Booking> entry = entries.get(i);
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
    Item<Booking> take(String name, long amount, Item<Entry> line) {
        Key key = key(name, amount, line);
        Item<Booking> entry = first.remove(key);
        if (entry != null && entry.next != null) {
            first.put(key, entry.next);
        }
        return entry;
    }

    private Key key(String name, long amount, Item<?> item) {
        return new Key(name, amount, item.currency, byDay ? item.day : 0);
    }
}
