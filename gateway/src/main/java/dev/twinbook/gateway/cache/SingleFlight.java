package dev.twinbook.gateway.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets all who want the same thing at the same time share one fetch of it. */
final class SingleFlight<K, V> {
    private final Map<K, CompletableFuture<V>> underWay = new ConcurrentHashMap<>();

    CompletableFuture<V> join(K key, Supplier<CompletableFuture<V>> fetch) {
        CompletableFuture<V> flight = new CompletableFuture<>();
        CompletableFuture<V> earlier = underWay.putIfAbsent(key, flight);
        if (earlier != null) {
            return earlier;
        }
        completedFuture(fetch).thenCompose(Supplier::get).whenComplete((value, failure) -> {
            underWay.remove(key);
            if (failure == null) {
                flight.complete(value);
            } else {
                flight.completeExceptionally(failure);
            }
        });
        return flight;
    }
}
