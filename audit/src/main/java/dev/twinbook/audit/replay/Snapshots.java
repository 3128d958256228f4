package dev.twinbook.audit.replay;

import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.projections.past.EntityType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The accounts, orders, holds and documents of a state that stands still. Several copies are compared with them, so what
 * the first comparison has read is kept in memory, up to a bound. One thread uses it.
 */
public final class Snapshots {
    private static final int MAX_KEPT = 200_000;

    private final StoredState state;
    private final Map<EntityType<?>, Set<String>> names = new HashMap<>();
    private final Map<EntityType<?>, List<?>> pages = new HashMap<>();

    public Snapshots(StoredState state) {
        this.state = state;
    }

    /** Gives all of one type, in the order of their names. */
    public <T> void forEachPage(EntityType<T> entityType, Consumer<List<T>> reader) {
        @SuppressWarnings("unchecked") // Each type is the key of its own pages.
        List<List<T>> kept = (List<List<T>>) pages.get(entityType);
        if (kept != null) {
            kept.forEach(reader);
            return;
        }
        Set<String> known = new HashSet<>();
        names.put(entityType, known);
        List<List<T>> read = new ArrayList<>();
        // Only an account is sure to be small.
        boolean keeping = entityType.equals(EntityType.ACCOUNTS);
        for (List<T> page : entityType.pages(state)) {
            if (known.size() < MAX_KEPT) {
                page.forEach(snapshot -> known.add(entityType.name().apply(snapshot)));
            } else {
                keeping = false;
            }
            if (keeping) {
                read.add(page);
            }
            reader.accept(page);
        }
        if (keeping) {
            pages.put(entityType, read);
        }
    }

    public boolean has(EntityType<?> entityType, String name) {
        return names.getOrDefault(entityType, Set.of()).contains(name) || state.get(entityType.table(), name) != null;
    }
}
