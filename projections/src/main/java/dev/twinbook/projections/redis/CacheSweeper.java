package dev.twinbook.projections.redis;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.event.Order;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.params.SetParams;

/**
 * Makes idle accounts and orders leave Redis, at no cost to a payment. Now and then it gives the idle timeout to each of
 * their keys that has no time to live. A write removes a key's time to live, so only keys that stay unchanged expire.
 */
public final class CacheSweeper implements AutoCloseable {
    /** Exists from the start of a sweep until the next is due, so that a city's nodes share the work. */
    static final String TURN_KEY = "twinbook-sweep";

    private static final Duration MAX_INTERVAL = Duration.ofHours(1);
    private static final Duration MAX_POLL_INTERVAL = Duration.ofMinutes(1);

    /** Redis rests this many times as long as a step took. */
    private static final int REST_FACTOR = 3;

    /** Arguments: for each key, the value with which it is removed, or nothing; and last the time to live. */
    private static final String EXPIRE = """
            for i, key in ipairs(KEYS) do
              if ARGV[i] ~= '' and redis.call('mget', key)[1] == ARGV[i] then redis.call('del', key)
              elseif redis.call('pttl', key) == -1 then redis.call('pexpire', key, ARGV[#ARGV]) end
            end""";

    private final CacheRetention retention;
    private final Duration idleTimeout;
    private final Duration interval;
    private final CacheServer cache;
    private final Loop loop;
    private volatile boolean closed;

    /** Starts at once. The settings must have an idle timeout. */
    public CacheSweeper(RedisSettings settings) {
        retention = settings.retention();
        idleTimeout = requireNonNull(retention.idleTimeout());
        interval = Collections.min(List.of(MAX_INTERVAL, idleTimeout.dividedBy(4)));
        cache = new CacheServer(settings);
        loop = new Loop("cache-sweep", this::step, cache::close);
        loop.start();
    }

    private Duration step() {
        try {
            if (cache.link.call(this::takeTurn)) {
                cache.scan(CacheFormat.accountKey(""), keys -> expire(keys, false));
                cache.scan(CacheFormat.orderKey(""), keys -> expire(keys, true));
            }
        } catch (UnavailableException e) {
            LoggerFactory.getLogger(CacheSweeper.class).debug("the next sweep does what this one has left", e);
        }
        return Collections.min(List.of(interval, MAX_POLL_INTERVAL));
    }

    private boolean takeTurn(Jedis redis) {
        try {
            return redis.set(TURN_KEY, "", SetParams.setParams().nx().px(interval.toMillis())) != null;
        } catch (JedisDataException refused) {
            // A full server takes no new key, and needs the sweep most.
            return CacheMemory.of(redis).refusedWrites() > 0;
        }
    }

    /** @param orders whether to look for finished orders, which an earlier version or setting has left */
    private void expire(List<String> keys, boolean orders) {
        if (closed) {
            throw new UnavailableException("this node is stopping");
        }
        if (keys.isEmpty()) {
            return;
        }
        MonotonicTime start = MonotonicTime.now();
        List<@Nullable String> values = orders
                ? cache.link.call(redis -> redis.mget(keys.toArray(String[]::new)))
                : Collections.<@Nullable String>nCopies(keys.size(), null);
        List<String> arguments = new ArrayList<>();
        values.forEach(value -> arguments.add(value != null && isFinishedOrder(value) ? value : ""));
        arguments.add(Long.toString(idleTimeout.toMillis()));
        cache.link.call(redis -> redis.eval(EXPIRE, keys, arguments));
        LockSupport.parkNanos(start.age().toNanos() * REST_FACTOR);
    }

    private boolean isFinishedOrder(String value) {
        return CacheFormat.parse(value, Order.class)
                .filter(order -> order.state() != null && !retention.keeps(order))
                .isPresent();
    }

    @Override
    public void close() {
        closed = true;
        loop.stop();
    }
}
