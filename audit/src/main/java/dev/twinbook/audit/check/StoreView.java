package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.store.Checkpoint;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The accounts, orders, holds or documents of one Set, as Redis or SQL holds them. A stored value is of the copy's own
 * type.
 */
interface StoreView<T> {
    /** Stored values exactly as they stood at a checkpoint; null for a name that has none. */
    record Reading(Optional<Checkpoint> checkpoint, List<? extends @Nullable Object> values) {}

    /** A name that had {@code found} at a checkpoint, where the log gives {@code right}. */
    record Difference<T>(
            String name,
            Checkpoint at,
            @Nullable Object found,
            @Nullable T right) {}

    Finding.Store store();

    EntityType<T> entityType();

    /** What is stored for a snapshot; it equals a value that was read if that is right. */
    Object stored(T snapshot);

    /** Negative if a stored value shows none. */
    long version(Object stored);

    /** Whether later events could have made the one value from the other. */
    default boolean mayFollow(Object later, Object earlier) {
        return version(later) > version(earlier);
    }

    String show(Object stored);

    Reading read(List<String> names);

    /** Whether the copy drops values by itself when memory is short. A missing value is then no difference. */
    default boolean evicts() {
        return false;
    }

    /** Whether the copy holds such a snapshot at all. It may still have one from before, which must then be right. */
    default boolean keeps(T snapshot) {
        return true;
    }

    /** Whether a later event can take a name out of the copy. */
    default boolean dropsFinished() {
        return false;
    }

    /** Whether a name that the copy had at a seq may have left it for being idle. */
    default boolean mayHaveExpired(String name, long seq) {
        return false;
    }

    /** Gives the names that it holds, of every Set, some at a time. */
    void names(Consumer<List<String>> reader);

    /** @return for each, whether it was repaired; one that has been written since it was read is left alone */
    List<Boolean> repair(List<Difference<T>> differences);
}
