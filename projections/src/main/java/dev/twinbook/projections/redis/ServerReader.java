package dev.twinbook.projections.redis;

import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicClock;
import dev.twinbook.schemas.EnumNames;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/**
 * The thread that reads from one Redis server, behind a circuit breaker. The chosen readers take from one queue, so a
 * slow server gets fewer reads. Once the breaker opens, only probes go there until it heals.
 */
final class ServerReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerReader.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(1);
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration IDLE_PAUSE = Duration.ofSeconds(1);

    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .clock(MonotonicClock.INSTANCE)
            .slidingWindow(4, 2, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
            .failureRateThreshold(50)
            .waitDurationInOpenState(Duration.ofSeconds(1))
            .permittedNumberOfCallsInHalfOpenState(2)
            .build();

    private final HostAndPort address;
    private final RedisConnection link;
    private final ReadQueue queue;
    private final CircuitBreaker breaker;
    private final Thread thread;
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong failures = new AtomicLong();
    private final AtomicLong nanos = new AtomicLong();
    private volatile @Nullable String problem;
    private volatile boolean chosen;
    private volatile boolean closed;

    ServerReader(RedisSettings settings, HostAndPort address, ReadQueue queue) {
        this.address = address;
        this.queue = queue;
        link = new RedisConnection(settings, TIMEOUT, address);
        breaker = CircuitBreaker.of(address.toString(), BREAKER);
        breaker.getEventPublisher().onStateTransition(event -> {
            if (event.getStateTransition().getFromState() == CircuitBreaker.State.CLOSED) {
                LOG.warn("no more reads go to {}", problem);
            } else if (isHealthy()) {
                LOG.info("Redis at {} has healed", address);
            }
        });
        thread = new Thread(this::run, "cache-reader-" + address);
        thread.setDaemon(true);
        thread.start();
    }

    boolean isHealthy() {
        return breaker.getState() == CircuitBreaker.State.CLOSED;
    }

    void choose(boolean serve) {
        if (chosen != serve) {
            chosen = serve;
            LockSupport.unpark(thread);
        }
    }

    private boolean isServing() {
        return chosen && isHealthy();
    }

    private void run() {
        try (link) {
            while (!closed) {
                if (isServing()) {
                    serve(queue.take(IDLE_PAUSE));
                } else {
                    probe();
                    if (!isServing()) {
                        LockSupport.parkNanos((isHealthy() ? IDLE_PAUSE : PAUSE).toNanos());
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve(List<CacheRead<?>> reads) {
        if (!chosen) {
            reads.forEach(queue::add);
        } else if (!reads.isEmpty()) {
            try {
                queue.complete(reads, call(redis -> CacheRead.fetch(redis, reads)));
            } catch (UnavailableException e) {
                queue.fail(reads, e);
            }
        }
    }

    /** Probes with a read, as a server can answer PING and yet refuse reads. */
    private void probe() {
        if (!isHealthy() && breaker.tryAcquirePermission()) {
            try {
                call(redis -> redis.get(CacheFormat.positionKey(Names.CONTROL_SET)));
            } catch (UnavailableException e) {
                LOG.debug("a probe failed", e);
            }
        }
    }

    private <T> T call(Function<Jedis, T> work) {
        long startNanos = System.nanoTime();
        try {
            T result = link.call(work);
            problem = null;
            breaker.onSuccess(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
            return result;
        } catch (UnavailableException e) {
            problem = e.getMessage();
            failures.incrementAndGet();
            breaker.onError(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS, e);
            throw e;
        } finally {
            calls.incrementAndGet();
            nanos.addAndGet(System.nanoTime() - startNanos);
        }
    }

    CacheReader.Link status(boolean master, boolean lagging) {
        return new CacheReader.Link(
                address.toString(),
                master ? "master" : "replica",
                isServing(),
                EnumNames.of(breaker.getState()),
                calls.get(),
                failures.get(),
                nanos.get(),
                lagging ? "it lags behind the master" : problem);
    }

    @Override
    public void close() {
        chosen = false;
        closed = true;
    }
}
