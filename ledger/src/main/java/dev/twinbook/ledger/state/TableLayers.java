package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One table's values: recent changes in memory, over those being saved, over RocksDB. One thread uses it. */
final class TableLayers<T> {
    /** The order of UTF-8 bytes, which RocksDB keeps. */
    private static final Comparator<String> KEY_ORDER = (a, b) -> {
        int shorter = Math.min(a.length(), b.length());
        for (int i = 0; i < shorter; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return a.length() - b.length();
    };

    private static final Object REMOVED = new Object();

    private final Layout<T> layout;
    private final Rocks rocks;
    private final Map<String, Object> cache;
    private Map<String, Object> changed;
    private Map<String, Object> saving;

    TableLayers(Layout<T> layout, Rocks rocks) {
        this.layout = layout;
        this.rocks = rocks;
        changed = newLayer(0);
        saving = newLayer(0);
        cache = new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Object> eldest) {
                return size() > layout.cached();
            }
        };
    }

    private Map<String, Object> newLayer(int expected) {
        return layout.scanned() ? new TreeMap<>(KEY_ORDER) : new HashMap<>(2 * expected);
    }

    @Nullable
    T get(String key) {
        Object value = cache.get(key);
        if (value == null) {
            value = recent(key);
        }
        if (value == null) {
            byte[] stored = rocks.get(layout.key(key));
            if (stored == null) {
                return null;
            }
            value = layout.codec().decode(stored);
            remember(key, value);
        }
        return value == REMOVED ? null : layout.table().type().cast(value);
    }

    void put(String key, @Nullable T value) {
        Object stored = value == null ? REMOVED : value;
        changed.put(key, stored);
        remember(key, stored);
    }

    private void remember(String key, Object value) {
        if (layout.cached() > 0) {
            cache.put(key, value);
        }
    }

    private @Nullable Object recent(String key) {
        Object value = changed.get(key);
        return value != null ? value : saving.get(key);
    }

    List<T> scan(String from, String to, int limit) {
        NavigableMap<String, Object> found = new TreeMap<>(KEY_ORDER);
        rocks.scan(layout.key(from), layout.key(to), (key, value) -> {
            String name = new String(key, 1, key.length - 1, UTF_8);
            if (recent(name) == null) {
                found.put(name, layout.codec().decode(value));
            }
            return found.size() < limit;
        });
        for (Map<String, Object> layer : List.of(saving, changed)) {
            sorted(layer).subMap(from, to).keySet().stream()
                    .filter(key -> recent(key) != REMOVED)
                    .limit(limit)
                    .forEach(key -> found.put(key, requireNonNull(recent(key))));
        }
        return found.values().stream()
                .limit(limit)
                .map(layout.table().type()::cast)
                .toList();
    }

    private static SortedMap<String, Object> sorted(Map<String, Object> layer) {
        if (layer instanceof SortedMap<String, Object> sorted) {
            return sorted;
        }
        SortedMap<String, Object> copy = new TreeMap<>(KEY_ORDER);
        copy.putAll(layer);
        return copy;
    }

    int changes() {
        return changed.size();
    }

    /** Sets the changes aside. Another thread may run the result, which lists them for RocksDB. */
    Consumer<List<Rocks.Change>> beginSave() {
        Map<String, Object> toSave = changed;
        saving = toSave;
        changed = newLayer(toSave.size());
        return changes -> toSave.forEach((key, value) -> changes.add(new Rocks.Change(
                layout.key(key),
                value == REMOVED
                        ? null
                        : layout.codec().encode(layout.table().type().cast(value)))));
    }

    void endSave() {
        saving = newLayer(0);
    }
}
