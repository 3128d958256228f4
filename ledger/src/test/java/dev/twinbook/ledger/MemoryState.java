package dev.twinbook.ledger;

import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A state in plain maps. */
public final class MemoryState implements State {
    private final Map<StateTable<?>, TreeMap<String, Object>> tables = new HashMap<>();

    private NavigableMap<String, Object> rows(StateTable<?> table) {
        return tables.computeIfAbsent(table, unused -> new TreeMap<>());
    }

    @Override
    public <T> T get(StateTable<T> table, String key) {
        return table.type().cast(rows(table).get(key));
    }

    @Override
    public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
        return rows(table).subMap(from, to).values().stream()
                .limit(limit)
                .map(table.type()::cast)
                .toList();
    }

    public <T> List<T> all(StateTable<T> table) {
        return rows(table).values().stream().map(table.type()::cast).toList();
    }

    @Override
    public <T> void put(StateTable<T> table, String key, T value) {
        rows(table).put(key, value);
    }

    @Override
    public void remove(StateTable<?> table, String key) {
        rows(table).remove(key);
    }
}
