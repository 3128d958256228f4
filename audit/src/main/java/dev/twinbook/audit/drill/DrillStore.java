package dev.twinbook.audit.drill;

import dev.twinbook.projections.past.EntityType;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One of the places where a drill's copy keeps accounts, orders and documents, once it stands still. */
interface DrillStore extends AutoCloseable {
    String name();

    /** The last event that it holds. */
    long seq();

    /** What it should have for a snapshot, to be compared by {@code equals}. */
    <T> Object expected(EntityType<T> entityType, T snapshot);

    /** Whether it is right for the store to lack a snapshot that the Set had at a seq. */
    default <T> boolean mayLack(EntityType<T> entityType, T snapshot, long seq) {
        return false;
    }

    /** By name; those that it lacks are left out. */
    Map<String, Object> read(EntityType<?> entityType, List<String> names);

    /** Passes on the name of everything that it has. */
    void names(EntityType<?> entityType, Consumer<String> names);

    @Override
    default void close() {}
}
