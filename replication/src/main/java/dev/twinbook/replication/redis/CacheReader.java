package dev.twinbook.replication.redis;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/**
 * Reads accounts and orders from Redis. Reads that wait are joined into one MGET. An empty answer is a miss, which says
 * nothing about the books; a failure is an {@link UnavailableException}.
 */
public final class CacheReader implements AutoCloseable {
    private record Read<T>(String key, String set, Class<T> type, CompletableFuture<Optional<T>> answer) {
        boolean complete(@Nullable String value) {
            Optional<T> image = CacheFormat.parse(value, type);
            answer.complete(image);
            return image.isPresent();
        }
    }

    private static final int MAX_WAITING = 20_000;
    private static final int MAX_JOINED = 1_000;
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration REST_AFTER_FAILURE = Duration.ofMillis(250);

    private final BlockingQueue<Read<?>> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final RedisLink link;
    private final Counter hits;
    private final Counter misses;
    private final Counter failures;
    private final Thread thread = new Thread(this::serve, "cache-reader");
    private volatile @Nullable UnavailableException outage;
    private volatile boolean closed;

    public CacheReader(RedisSettings settings, MeterRegistry meters) {
        link = new RedisLink(settings, PATIENCE);
        hits = meters.counter("twinbook.cache.reads", "result", "hit");
        misses = meters.counter("twinbook.cache.reads", "result", "miss");
        failures = meters.counter("twinbook.cache.reads", "result", "failed");
        thread.setDaemon(true);
        thread.start();
    }

    public CompletableFuture<Optional<Account>> account(String name) {
        return read(CacheFormat.accountKey(name), name, Account.class);
    }

    public CompletableFuture<Optional<Order>> order(String name) {
        return read(CacheFormat.orderKey(name), name, Order.class);
    }

    private <T> CompletableFuture<Optional<T>> read(String key, String name, Class<T> type) {
        Read<T> read = new Read<>(key, Names.setOf(name), type, new CompletableFuture<>());
        UnavailableException known = outage;
        if (known != null) {
            fail(read, known);
        } else if (!waiting.offer(read)) {
            fail(read, new UnavailableException("too many reads wait for Redis"));
        } else if (closed) {
            failWaiting(new UnavailableException("this node is stopping"));
        }
        return read.answer();
    }

    private void serve() {
        List<Read<?>> reads = new ArrayList<>();
        try (link) {
            while (!closed) {
                reads.clear();
                if (outage == null) {
                    reads.add(waiting.take());
                } else {
                    Thread.sleep(REST_AFTER_FAILURE.toMillis());
                }
                waiting.drainTo(reads, MAX_JOINED);
                try {
                    answer(reads);
                    outage = null;
                } catch (UnavailableException e) {
                    outage = e;
                    reads.forEach(read -> fail(read, e));
                    failWaiting(e);
                }
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private void answer(List<Read<?>> reads) {
        if (reads.isEmpty()) {
            link.call(Jedis::ping);
            return;
        }
        List<String> keys = new ArrayList<>();
        reads.forEach(read -> keys.add(read.key()));
        Map<String, Integer> refillKeyAt = new HashMap<>();
        for (Read<?> read : reads) {
            if (refillKeyAt.putIfAbsent(read.set(), keys.size()) == null) {
                keys.add(CacheFormat.refillKey(read.set()));
            }
        }
        List<String> values = link.call(redis -> redis.mget(keys.toArray(String[]::new)));
        int found = 0;
        for (int i = 0; i < reads.size(); i++) {
            boolean refilling =
                    values.get(requireNonNull(refillKeyAt.get(reads.get(i).set()))) != null;
            found += reads.get(i).complete(refilling ? null : values.get(i)) ? 1 : 0;
        }
        hits.increment(found);
        misses.increment(reads.size() - found);
    }

    private void failWaiting(UnavailableException why) {
        for (Read<?> read = waiting.poll(); read != null; read = waiting.poll()) {
            fail(read, why);
        }
    }

    private void fail(Read<?> read, UnavailableException why) {
        failures.increment();
        read.answer().completeExceptionally(why);
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        failWaiting(new UnavailableException("this node is stopping"));
    }
}
