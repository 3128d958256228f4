package dev.twinbook.ledger.state;

import static dev.twinbook.ledger.state.ChangeLayer.REMOVED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One table's values: recent changes in memory, over those being saved, over RocksDB. One thread uses it. */
final class TableLayers<T> {
    private static final int KEYS_A_READ = 64;
    private static final int MAX_PREFETCHED_BYTES = 16 << 20;

    private final TableStorage<T> layout;
    private final RocksStore rocks;
    private final Map<String, Object> cache;
    private ChangeLayer changed;
    private ChangeLayer saving;
    private Map<String, Object> prefetched = Map.of();

    TableLayers(TableStorage<T> layout, RocksStore rocks) {
        this.layout = layout;
        this.rocks = rocks;
        changed = ChangeLayer.empty(layout);
        saving = ChangeLayer.empty(layout);
        cache = new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Object> eldest) {
                return size() > layout.cached();
            }
        };
    }

    @Nullable
    T get(String name) {
        Object cached = cached(name);
        if (cached != null) {
            return layout.valueOf(cached);
        }
        StateKey key = layout.key(name);
        Object held = recent(name, key);
        if (held == null && !prefetched.isEmpty()) {
            held = prefetched.get(name);
        }
        T value = layout.valueOf(held != null ? held : requireNonNullElse(rocks.get(key), REMOVED));
        // Absence is cached too: each order asks for its payee's endpoints, and most have none.
        remember(name, value != null ? value : REMOVED);
        return value;
    }

    /**
     * Reads the keys that are not in memory many at a time, which costs a fraction of reading each alone. It stops early
     * if the values are large, as baskets can be.
     */
    void prefetch(List<String> names) {
        Map<String, byte[]> keys = new LinkedHashMap<>();
        for (String name : names) {
            StateKey key = cached(name) == null ? layout.key(name) : null;
            if (key != null && rocks.mayHave(key) && recent(name, key) == null) {
                keys.put(name, key.bytes());
            }
        }
        List<String> unknown = List.copyOf(keys.keySet());
        prefetched = new HashMap<>(2 * unknown.size());
        long bytes = 0;
        for (int from = 0; from < unknown.size() && bytes < MAX_PREFETCHED_BYTES; from += KEYS_A_READ) {
            List<String> some = unknown.subList(from, Math.min(unknown.size(), from + KEYS_A_READ));
            List<byte[]> values = rocks.getAll(some.stream().map(keys::get).toList());
            for (int i = 0; i < some.size(); i++) {
                byte[] value = values.get(i);
                prefetched.put(some.get(i), requireNonNullElse(value, REMOVED));
                bytes += value == null ? 0 : value.length;
            }
        }
    }

    /** @return how many bytes more it holds */
    int put(String name, @Nullable T value) {
        int before = changed.bytes();
        Object held = value != null ? value : REMOVED;
        changed.put(name, held);
        remember(name, held);
        return changed.bytes() - before;
    }

    private @Nullable Object cached(String name) {
        return layout.cached() > 0 ? cache.get(name) : null;
    }

    private void remember(String name, Object held) {
        if (layout.cached() > 0) {
            cache.put(name, held);
        }
    }

    private @Nullable Object recent(String name, StateKey key) {
        Object held = changed.get(name, key);
        return held != null ? held : saving.get(name, key);
    }

    List<T> scan(String from, String to, int limit) {
        SortedMap<String, Object> newer = changed.sorted().subMap(from, to);
        SortedMap<String, Object> older = saving.sorted().subMap(from, to);
        NavigableMap<String, Object> found = new TreeMap<>(ChangeLayer.KEY_ORDER);
        rocks.scan(layout.key(from).bytes(), layout.key(to).bytes(), (key, value) -> {
            String name = StateKey.nameIn(key);
            if (!newer.containsKey(name) && !older.containsKey(name)) {
                found.put(name, value);
            }
            return found.size() < limit;
        });
        for (SortedMap<String, Object> layer : List.of(older, newer)) {
            layer.entrySet().stream()
                    .filter(entry -> newer.getOrDefault(entry.getKey(), entry.getValue()) != REMOVED)
                    .limit(limit)
                    .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        }
        return found.values().stream()
                .limit(limit)
                .map(held -> requireNonNull(layout.valueOf(held)))
                .toList();
    }

    int changes() {
        return changed.size();
    }

    /** Starts a new layer of changes, and returns the old layer to be saved. */
    ChangeLayer beginSave() {
        saving = changed;
        changed = saving.next();
        return saving;
    }

    void endSave() {
        prefetched = Map.of();
        saving = ChangeLayer.empty(layout);
    }
}
