package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.replay.Family;
import dev.twinbook.replication.projection.Mark;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One Set's things of one family, as one copy stores them. A stored value is of the copy's own type. */
interface Shelf<T> {
    /** Stored values exactly as they stood at a mark; null for a name that has none. */
    record Reading(Optional<Mark> mark, List<? extends @Nullable Object> values) {}

    /** A name that had {@code found} at a mark, where the log gives {@code right}. */
    record Difference<T>(
            String name,
            Mark at,
            @Nullable Object found,
            @Nullable T right) {}

    Finding.Store store();

    Family<T> family();

    /** What is stored for an image; it equals a value that was read if that is right. */
    Object stored(T image);

    /** Negative if a stored value shows none. */
    long version(Object stored);

    String show(Object stored);

    Reading read(List<String> names);

    /** Whether the copy drops values by itself when memory is short. A missing value is then no difference. */
    default boolean evicts() {
        return false;
    }

    /** Gives the names that it holds, of every Set, some at a time. */
    void names(Consumer<List<String>> reader);

    /** @return for each, whether it was mended; one that has been written since it was read is left alone */
    List<Boolean> mend(List<Difference<T>> differences);
}
