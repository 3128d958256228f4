package dev.twinbook.audit.drill;

import dev.twinbook.audit.replay.Family;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One of the places where a drill's copy keeps accounts, orders and documents, once it stands still. */
interface CopyStore extends AutoCloseable {
    String name();

    /** The last event that it holds. */
    long seq();

    /** What it should have for an image, to be compared by {@code equals}. */
    <T> Object expected(Family<T> family, T image);

    /** By name; those that it lacks are left out. */
    Map<String, Object> read(Family<?> family, List<String> names);

    /** Passes on the name of everything that it has. */
    void names(Family<?> family, Consumer<String> names);

    @Override
    default void close() {}
}
