package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** Pays cent after cent into an account in one city, and times each from its reply until another city's Redis has it. */
final class CacheProbe implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(4);
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final HttpCalls api;
    private final String set;
    private final CacheReader cache;
    private final List<MonotonicTime> replyTimes = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final CompletableFuture<Void> paying;
    private final CompletableFuture<LoadResult> watching;
    private volatile boolean enough;

    /** @param home a city, and its Set of the same name */
    CacheProbe(BenchSandbox product, String home, String other) {
        api = product.api(home);
        set = home;
        cache = new CacheReader(product.redis(other), new SimpleMeterRegistry());
        for (String account : List.of("probe", "probe-payer")) {
            send("""
                    {"id":"open-%1$s","type":"open_account","account":"%1$s@%2$s","currency":"USD","allow_negative":true}""".formatted(account, set));
        }
        product.awaitProjections(other, "probe@" + set);
        paying = CompletableFuture.runAsync(this::pay, threads);
        watching = CompletableFuture.supplyAsync(this::watch, threads);
    }

    private void pay() {
        while (!enough) {
            send("""
                    {"id":"probe-%1$s","type":"transfer","from":"probe-payer@%2$s","to":"probe@%2$s","amount":1,"currency":"USD"}""".formatted(replyTimes.size(), set));
            replyTimes.add(MonotonicTime.now());
        }
    }

    private void send(String command) {
        api.post("/v1/commands", command.getBytes(UTF_8)).orFail();
    }

    private LoadResult watch() {
        MonotonicTime started = MonotonicTime.now();
        Histogram delays = new Histogram(3);
        int seen = 0;
        while (!paying.isDone() || seen < replyTimes.size()) {
            long cents = cache.account("probe@" + set)
                    .handle((found, late) ->
                            late == null ? found.map(Account::balance).orElse(0L) : 0L)
                    .join();
            MonotonicTime now = MonotonicTime.now();
            for (; seen < Math.min(cents, replyTimes.size()); seen++) {
                delays.recordValue(Math.max(0, now.since(replyTimes.get(seen)).toNanos()) / 1000);
            }
            BenchRun.require(
                    seen == replyTimes.size() || !replyTimes.get(seen).isOlderThan(TIMEOUT),
                    "the other city's Redis follows");
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
        return new LoadResult(seen, started.age(), delays);
    }

    /** Stops paying, and waits until Redis has the last. */
    LoadResult finish() {
        enough = true;
        paying.join();
        return watching.join();
    }

    @Override
    public void close() {
        enough = true;
        threads.shutdown();
        cache.close();
    }
}
