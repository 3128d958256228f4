package dev.twinbook.gateway.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks the writers for what Redis could not give, at a bounded rate, so that a dead cache does not crowd out payments. */
public final class WriterFallback {
    /** Reads share an answer only if they have the same {@code minSeq}, so none gets an answer from before its own write. */
    private record Question(StateTable<?> table, String name, long minSeq) {}

    public static final int DEFAULT_RATE = 10_000;

    private static final Duration BURST = Duration.ofMillis(100);
    private static final Duration MAX_WAIT = Duration.ofSeconds(2);

    private final FreshReader writers;
    private final Clock clock;
    private final long gapNanos;
    private final Counter queries;
    private final Counter refusals;
    /** An answer expires as it arrives, so only reads that are under way are shared. */
    private final AsyncCache<Question, Optional<?>> flights = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(Duration.ZERO)
            .buildAsync();

    private long nextTurnNanos;

    public WriterFallback(FreshReader writers, int queriesASecond, MeterRegistry meters) {
        this.writers = writers;
        clock = meters.config().clock();
        nextTurnNanos = clock.monotonicTime() - BURST.toNanos();
        gapNanos = TimeUnit.SECONDS.toNanos(1) / queriesASecond;
        queries = meters.counter("twinbook.cache.fallbacks", "result", "asked");
        refusals = meters.counter("twinbook.cache.fallbacks", "result", "refused");
    }

    public <T> CompletableFuture<Optional<T>> read(StateTable<T> table, String name, long minSeq) {
        return flights.get(
                        new Question(table, name, minSeq),
                        (question, executor) -> awaitTurn()
                                .thenCompose(turn -> writers.read(Names.setOf(name), table, name))
                                .thenApply(found -> found))
                .thenApply(found -> found.map(table.type()::cast));
    }

    private synchronized CompletableFuture<Boolean> awaitTurn() {
        long now = clock.monotonicTime();
        long waitNanos = Math.max(nextTurnNanos - now, -BURST.toNanos());
        if (waitNanos > MAX_WAIT.toNanos()) {
            refusals.increment();
            return failedFuture(new Problem(429, "the cache cannot answer, and too many reads wait for the writers"));
        }
        queries.increment();
        nextTurnNanos = now + waitNanos + gapNanos;
        return waitNanos <= 0
                ? completedFuture(true)
                : new CompletableFuture<Boolean>().completeOnTimeout(true, waitNanos, TimeUnit.NANOSECONDS);
    }
}
