package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.StateTable;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reads a Set's state with every write that was acknowledged before the call. */
public interface FreshReader {
    /** The future fails with {@code UnavailableException} while the Set has no writer, and may complete on its thread. */
    <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key);
}
