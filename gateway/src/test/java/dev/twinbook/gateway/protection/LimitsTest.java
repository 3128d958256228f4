package dev.twinbook.gateway.protection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.SharedBuckets;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.registry.RegistryClient;
import io.github.bucket4j.TimeMeter;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LimitsTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @Test
    void aBucketGivesItsBurstAndThenExactlyItsRate() {
        Random random = new Random(11);
        for (int round = 0; round < 200; round++) {
            RateLimit limit = new RateLimit(1 + random.nextInt(200_000), 2_000 + random.nextInt(8_000));
            TestClock clock = new TestClock();
            TokenBucket bucket = new TokenBucket(limit, clock);
            assertThat(bucket.take(10_000)).isEqualTo(limit.size());
            int granted = 0;
            for (long millis = 1; millis <= 1_000; millis++) {
                clock.nanos = millis * 1_000_000;
                granted += bucket.take(10_000);
            }
            assertThat(granted).isBetween(limit.rate() - 1, limit.rate());
        }
    }

    @Test
    void aBucketPaysBackWhatTheCityOverdrewAndThenFollowsItsLevel() {
        TestClock clock = new TestClock();
        TokenBucket bucket = new TokenBucket(new RateLimit(100, null), clock);
        assertThat(bucket.take(60)).isEqualTo(60);
        bucket.giveBack(10);
        assertThat(bucket.drainSpent()).isEqualTo(Duration.ofMillis(500));
        bucket.follow(Duration.ofSeconds(2));
        assertThat(bucket.take(1)).isZero();
        assertThat(bucket.waitFor(1_000)).isEqualTo(Duration.ofSeconds(2));
        bucket.shareAmong(4);
        assertThat(bucket.take(1)).isZero();
        clock.nanos = Duration.ofSeconds(2).toNanos();
        assertThat(bucket.take(1_000)).isEqualTo(25);
        bucket.follow(Duration.ZERO);
        assertThat(bucket.take(1_000)).isEqualTo(75);
    }

    private static final class TestClock implements TimeMeter {
        long nanos;

        @Override
        public long currentTimeNanos() {
            return nanos;
        }

        @Override
        public boolean isWallClockBased() {
            return false;
        }
    }

    @Test
    void aCitysNodesShareATokensBucketAndFallBackToTheirShares() {
        dev.twinbook.sandbox.Redis redis = TestServers.redis();
        RedisSettings up = new RedisSettings(redis.sentinels(), redis.masterName(), redis.password());
        try (RateLimits busy = node(up);
                RateLimits quiet = node(up)) {
            assertThat(busy.take("shop", 10_000)).isNull();
            await().atMost(TIMEOUT).until(() -> quiet.take("shop", 1) != null);
            assertThat(quiet.take("another", 10_000)).isNull();
        }
        try (RateLimits alone = node(new RedisSettings(List.of("127.0.0.1:" + Ports.free()), "twinbook", null))) {
            await().atMost(TIMEOUT)
                    .until(() -> alone.statuses().get(1).countedIn().equals("share"));
            assertThat(alone.take("shop", 10_000).granted()).isEqualTo(5_000);
        }
    }

    private static RateLimits node(RedisSettings redis) {
        RateLimits.Settings settings =
                new RateLimits.Settings(new RateLimit(1_000_000, null), null, Map.of("shop", new RateLimit(1, 10_000)));
        return new RateLimits(settings, new SharedBuckets(redis), () -> 2, new SimpleMeterRegistry());
    }

    @Test
    void aQueueIsUnderPressureOnlyIfItIsBothLongAndOld() {
        long second = 1_000_000_000;
        CallCounter counter = new CallCounter();
        SetQueue queue = new SetQueue(counter, Duration.ofMillis(500), 0);
        counter.begin(1_000);
        queue.tick(0);
        queue.tick(5 * second);
        assertThat(queue.pressure()).isLessThan(Priority.REPORT.shedFrom);
        counter.end(1_000, 0);
        counter.begin(100_000);
        queue.tick(6 * second);
        assertThat(queue.pressure()).isZero();
        queue.tick(7 * second);
        assertThat(queue.pressure()).isGreaterThan(Priority.FINISHING.shedFrom);
    }

    @Test
    void anAbsentRegistryOpensItsBreakerUntilItIsBack() throws IOException {
        int port = Ports.free();
        GuardedRegistry registry =
                new GuardedRegistry(new RegistryClient(URI.create("http://127.0.0.1:" + port), null, null));
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> registry.schema(1)).hasMessageNotContaining("breaker");
        }
        assertThat(registry.breaker().getState()).isEqualTo(CircuitBreaker.State.OPEN);

        com.sun.net.httpserver.HttpServer server = com.sun.net.httpserver.HttpServer.create(
                new InetSocketAddress(java.net.InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(404, 0);
            exchange.getResponseBody().write("{\"error_code\":40403}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            await().atMost(TIMEOUT)
                    .ignoreExceptions()
                    .until(() -> registry.schema(1).isEmpty());
            assertThat(registry.breaker().getState()).isEqualTo(CircuitBreaker.State.CLOSED);
        } finally {
            server.stop(0);
        }
    }
}
