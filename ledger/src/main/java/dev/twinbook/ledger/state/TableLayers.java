package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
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
    private Map<String, Object> foreseen = Map.of();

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
        Object held = cache.get(key);
        if (held == null) {
            held = recent(key);
        }
        if (held != null) {
            return value(held);
        }
        Object stored = foreseen.get(key);
        T value = value(stored != null ? stored : Objects.requireNonNullElse(rocks.get(layout.key(key)), REMOVED));
        // Absence is cached too: each order asks for its payee's endpoints, and most have none.
        remember(key, value != null ? value : REMOVED);
        return value;
    }

    /** Reads keys in one call, which costs a fraction of reading each alone, above all when they are absent. */
    void foresee(List<String> keys) {
        List<byte[]> values = rocks.getAll(keys.stream().map(layout::key).toList());
        foreseen = new HashMap<>(2 * keys.size());
        for (int i = 0; i < keys.size(); i++) {
            foreseen.put(keys.get(i), Objects.requireNonNullElse(values.get(i), REMOVED));
        }
    }

    void put(String key, @Nullable T value) {
        // What is seldom read again waits as bytes: they are far less work for the garbage collector.
        Object held = value == null
                ? REMOVED
                : layout.cached() > 0 ? value : layout.codec().encode(value);
        changed.put(key, held);
        remember(key, held);
    }

    private @Nullable T value(Object held) {
        if (held instanceof byte[] bytes) {
            return layout.codec().decode(bytes);
        }
        return held == REMOVED ? null : layout.table().type().cast(held);
    }

    private byte @Nullable [] bytes(Object held) {
        if (held instanceof byte[] bytes) {
            return bytes;
        }
        return held == REMOVED
                ? null
                : layout.codec().encode(layout.table().type().cast(held));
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
                found.put(name, value);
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
                .map(held -> requireNonNull(value(held)))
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
        return changes -> toSave.forEach((key, held) -> changes.add(new Rocks.Change(layout.key(key), bytes(held))));
    }

    void endSave() {
        foreseen = Map.of();
        saving = newLayer(0);
    }
}
