package dev.twinbook.ledger.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Set's state, to be read. */
public interface StateView {
    <T> @Nullable T get(StateTable<T> table, String key);

    /** The first values, in the order of their keys' code points, from {@code from} up to but not {@code to}. */
    <T> List<T> scan(StateTable<T> table, String from, String to, int limit);
}
