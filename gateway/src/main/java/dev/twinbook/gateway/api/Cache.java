package dev.twinbook.gateway.api;

import dev.twinbook.ledger.rules.Table;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A copy of accounts and orders that may lag, lack a value or fail. */
public interface Cache {
    /** It must not block. */
    <T> CompletableFuture<Optional<T>> read(Table<T> table, String name);
}
