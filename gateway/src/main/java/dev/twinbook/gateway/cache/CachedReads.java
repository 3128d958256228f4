package dev.twinbook.gateway.cache;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.schemas.event.Document;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads that may lag. Whatever Redis lacks or fails to give comes from the writer, so an empty answer means that it does not exist. */
public final class CachedReads {
    /** For this long, the readers of a document share one lookup of its current version. */
    private static final Duration VERSION_LIFE = Duration.ofMillis(100);

    private static final int MAX_VERSIONS = 10_000;

    private final @Nullable CacheReader redis;
    private final ToLongFunction<String> dueSeqOfSet;
    private final WriterFallback fallback;
    private final Cache<String, CompletableFuture<Optional<Document>>> versions = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(VERSION_LIFE)
            .maximumSize(MAX_VERSIONS)
            .build();

    /**
     * @param redis null in a city without one
     * @param dueSeqOfSet a Redis server that has not reached this seq is too far behind to be read
     */
    public CachedReads(@Nullable CacheReader redis, ToLongFunction<String> dueSeqOfSet, WriterFallback fallback) {
        this.dueSeqOfSet = dueSeqOfSet;
        this.redis = redis;
        this.fallback = fallback;
    }

    /** @param minSeq the answer shows at least this seq of the name's Set; 0 for any */
    public <T> CompletableFuture<Optional<T>> read(StateTable<T> table, String name, long minSeq) {
        return table == StateTable.DOCUMENTS && minSeq == 0
                ? document(name).thenApply(found -> found.map(table.type()::cast))
                : fetch(table, name, minSeq);
    }

    private CompletableFuture<Optional<Document>> document(String name) {
        CompletableFuture<Optional<Document>> shared =
                requireNonNull(versions.get(name, key -> fetch(StateTable.DOCUMENTS, key, 0)));
        boolean fruitless = shared.isCompletedExceptionally()
                || (shared.isDone() && shared.join().isEmpty());
        return fruitless ? fetch(StateTable.DOCUMENTS, name, 0) : shared;
    }

    private <T> CompletableFuture<Optional<T>> fetch(StateTable<T> table, String name, long minSeq) {
        if (redis == null) {
            return fallback.read(table, name, minSeq);
        }
        return redis.read(table, name, Math.max(minSeq, dueSeqOfSet.applyAsLong(Names.setOf(name))))
                .exceptionally(failure -> Optional.empty())
                .thenCompose(hit -> hit.isPresent() ? completedFuture(hit) : fallback.read(table, name, minSeq));
    }
}
