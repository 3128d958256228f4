package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Finds the greatest age of a city's Redis and SQL tables from outside. It pays a cent into a new account twenty times a
 * second, and reads both stores directly. A store's age is the time since the reply for the first cent that it lacks.
 */
final class AgeProbe implements AutoCloseable {
    record Ages(Duration redis, Duration sql) {}

    private static final Duration POLL_EVERY = Duration.ofMillis(50);
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final HttpCalls api;
    private final String name = "age-" + UUID.randomUUID();
    private final CacheReader cache;
    private final Connection sql;
    private final List<MonotonicTime> repliedAt = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(3);
    private final CompletableFuture<Void> paying;
    private final CompletableFuture<Duration> redisAge;
    private final CompletableFuture<Duration> sqlAge;
    private volatile boolean enough;

    /** @param city also names its Set */
    AgeProbe(BenchSandbox product, String city) throws SQLException {
        api = product.api(city);
        cache = new CacheReader(product.redis(city), new SimpleMeterRegistry());
        sql = product.sql(city);
        String account = name + "@" + city;
        send(Shop.opening("payer-" + account, true));
        send(Shop.opening(account, false));
        product.awaitProjections(city, account);
        paying = CompletableFuture.runAsync(() -> pay(account), threads);
        redisAge = watch(() -> cache.account(account)
                .handle((found, failure) ->
                        failure == null ? found.map(Account::balance).orElse(0L) : 0L)
                .join());
        sqlAge = watch(() -> BenchSandbox.number(sql, "select balance from books.accounts where account = ?", account));
    }

    private void pay(String account) {
        while (!enough) {
            send("""
                    {"id":"%1$s-%2$s","type":"transfer","from":"payer-%3$s","to":"%3$s","amount":1,"currency":"USD"}""".formatted(name, repliedAt.size(), account));
            repliedAt.add(MonotonicTime.now());
            LockSupport.parkNanos(POLL_EVERY.toNanos());
        }
    }

    private void send(String command) {
        api.post("/v1/commands", command.getBytes(UTF_8)).orFail();
    }

    /** Each cent is timed until a read shows it, so an age can be up to one poll too high. */
    private CompletableFuture<Duration> watch(LongSupplier storedCents) {
        return CompletableFuture.supplyAsync(
                () -> {
                    long maxNanos = 0;
                    for (int seen = 0; !paying.isDone() || seen < repliedAt.size(); ) {
                        long cents = storedCents.getAsLong();
                        if (seen < repliedAt.size()) {
                            maxNanos =
                                    Math.max(maxNanos, repliedAt.get(seen).age().toNanos());
                        }
                        BenchRun.require(maxNanos < TIMEOUT.toNanos(), "Redis and SQL follow the log");
                        seen = Math.max(seen, (int) cents);
                        LockSupport.parkNanos(POLL_EVERY.toNanos());
                    }
                    return Duration.ofNanos(maxNanos);
                },
                threads);
    }

    /** Stops paying, and waits until both stores have the last cent. */
    Ages finish() {
        enough = true;
        paying.join();
        return new Ages(redisAge.join(), sqlAge.join());
    }

    @Override
    public void close() throws SQLException {
        enough = true;
        threads.shutdown();
        cache.close();
        sql.close();
    }
}
