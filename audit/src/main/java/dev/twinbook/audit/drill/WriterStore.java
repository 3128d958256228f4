package dev.twinbook.audit.drill;

import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.projections.past.EntityType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A Set's state, as its stopped writer left it. */
final class WriterStore implements DrillStore {
    private final StoredState state;

    WriterStore(Path folder) {
        state = new StoredState(folder);
    }

    @Override
    public String name() {
        return "state";
    }

    @Override
    public long seq() {
        return state.checkpoint().position().seq();
    }

    @Override
    public <T> Object expected(EntityType<T> entityType, T snapshot) {
        return snapshot;
    }

    @Override
    public Map<String, Object> read(EntityType<?> entityType, List<String> names) {
        Map<String, Object> found = new HashMap<>();
        for (String name : names) {
            Optional.ofNullable(state.get(entityType.table(), name)).ifPresent(snapshot -> found.put(name, snapshot));
        }
        return found;
    }

    @Override
    public void names(EntityType<?> entityType, Consumer<String> names) {
        eachName(entityType, names);
    }

    private <T> void eachName(EntityType<T> entityType, Consumer<String> names) {
        entityType
                .pages(state)
                .forEach(page -> page.stream().map(entityType.name()).forEach(names));
    }

    @Override
    public void close() {
        state.close();
    }
}
