package dev.twinbook.ledger.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Changes on top of a state that is only read. They are lost with this object. */
public final class DraftState implements State {
    private final StateView base;

    /** An empty value marks a removed key. */
    private final Map<StateTable<?>, Map<String, Optional<?>>> changes = new HashMap<>();

    public DraftState(StateView base) {
        this.base = base;
    }

    @Override
    public <T> @Nullable T get(StateTable<T> table, String key) {
        Optional<?> changed = changes.getOrDefault(table, Map.of()).get(key);
        return changed == null ? base.get(table, key) : table.type().cast(changed.orElse(null));
    }

    /** A scan gives no keys, so the changes cannot be merged into it. No rule scans a table that rules change. */
    @Override
    public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
        if (changes.containsKey(table)) {
            throw new IllegalStateException("a draft cannot scan the table that it changed: " + table.letter());
        }
        return base.scan(table, from, to, limit);
    }

    @Override
    public <T> void put(StateTable<T> table, String key, T value) {
        changesOf(table).put(key, Optional.of(value));
    }

    @Override
    public void remove(StateTable<?> table, String key) {
        changesOf(table).put(key, Optional.empty());
    }

    private Map<String, Optional<?>> changesOf(StateTable<?> table) {
        return changes.computeIfAbsent(table, unused -> new HashMap<>());
    }
}
