package dev.twinbook.audit;

import static dev.twinbook.audit.AuditedCity.open;
import static dev.twinbook.audit.AuditedCity.soon;
import static dev.twinbook.audit.AuditedCity.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.audit.check.CacheKeyCheck;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.CacheRetention;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.CacheSweeper;
import dev.twinbook.projections.redis.RedisOverview;
import dev.twinbook.projections.redis.RedisRights;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.SharedBuckets;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Account;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Redis at one address, in database 3, as a user with just the stated rights, and so without CONFIG. */
@Tag("slow")
class HostedRedisTest {
    private static final Duration IDLE = Duration.ofSeconds(2);

    private static Jedis redis;
    private static RedisSettings settings;
    private static AuditedCity city;

    @BeforeAll
    static void start() {
        redis = TestServers.redis().connectToMaster();
        redis.select(3);
        settings = user("hosted", RedisRights.rules());
        city = new AuditedCity(settings).withPipeline();
        city.send(open("alice@a", "USD"), open("bob@a", "USD"));
        awaitRedis();
    }

    @AfterAll
    static void stop() {
        city.close();
        redis.aclDelUser("hosted", "limited");
        redis.flushDB();
        redis.close();
    }

    private static RedisSettings user(String name, String rules) {
        redis.aclSetUser(name, ("reset on >hunter2 " + rules).split(" ", -1));
        int port = Integer.parseInt(redis.configGet("port").getOrDefault("port", ""));
        RedisSettings.Login login = new RedisSettings.Login(name, "hunter2");
        return new RedisSettings(
                new RedisSettings.Endpoint(Ports.LOOPBACK, port, 3),
                List.of(),
                "unused",
                login,
                login,
                null,
                host -> true,
                new CacheRetention(IDLE));
    }

    private static void awaitRedis() {
        try (CacheServer cache = new CacheServer(settings)) {
            long head = city.site.books().headSeq("a");
            soon().until(() -> cache.seqs(List.of("a")).getOrDefault("a", 0L) == head);
        }
    }

    private static String order(String name) {
        return "'type':'create_order','order':'%s','payee':'bob@a','amount':5,'currency':'USD'".formatted(name);
    }

    private static String pay(String name) {
        return "'type':'pay_order','order':'%s','payer':'alice@a'".formatted(name);
    }

    @Test
    void theCheckNamesEachRightThatIsMissing() {
        assertThat(RedisRights.of(settings)).isEqualTo(new RedisRights(List.of(), List.of()));
        assertThat(redis.keys("*check*")).isEmpty();

        assertThat(RedisRights.of(user("limited", "~twinbook:* +@all -@dangerous -eval"))
                        .problems())
                .singleElement()
                .asString()
                .endsWith("ACL SETUSER limited +info ~twinbook* +eval");
        RedisSettings lockedOut = user("limited", "resetpass >another");
        assertThatThrownBy(() -> RedisRights.of(lockedOut))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("WRONGPASS")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void readsAndRateLimitsGoToTheOneAddress() {
        try (CacheReader cache = new CacheReader(settings, city.meters);
                SharedBuckets buckets = new SharedBuckets(settings)) {
            city.send(open("reader@a", "USD"), transfer("alice@a", "reader@a", 7));

            soon().until(() ->
                    cache.account("reader@a").join().map(Account::balance).equals(Optional.of(7L)));
            soon().untilAsserted(() -> assertThat(cache.links()).hasSize(1));
            assertThat(buckets.spend(List.of("t"), List.of(IDLE))).containsExactly(IDLE);
            assertThat(RedisOverview.of(settings).servers()).singleElement().matches(server -> server.usage() != null);
        }
    }

    @Test
    void finishedOrdersLeaveAtOnceAndAreNotMissed() {
        city.send(order("open@a"), order("paid@a"), order("cancelled@a"));
        awaitRedis();
        assertThat(redis.keys(CacheFormat.orderKey("*"))).hasSize(3);
        city.send(pay("paid@a"), "'type':'cancel_order','order':'cancelled@a'");
        awaitRedis();

        assertThat(redis.keys(CacheFormat.orderKey("*"))).containsExactly(CacheFormat.orderKey("open@a"));
        assertThat(city.audit(false)).isEmpty();
        String paid = CacheFormat.orderKey("paid@a");
        try (CacheKeyCheck check = new CacheKeyCheck(city.site, paid)) {
            CacheKeyCheck.KeyState state = check.refresh(city.audits.findings());
            assertThat(state.right()).isTrue();
            assertThat(state.value()).isNull();

            // As 0.1.0 left it.
            redis.set(paid, state.expected());
        }
        assertThat(city.audit(false)).isEmpty();
        CacheSweeper sweeper = new CacheSweeper(settings.keeping(CacheRetention.DEFAULT));
        try (sweeper) {
            soon().until(() -> !redis.exists(paid));
        }
        assertThat(redis.ttl(CacheFormat.orderKey("open@a"))).isPositive();
        redis.del("twinbook-sweep");
        redis.keys("twinbook:*@a").forEach(redis::persist);

        redis.set(paid, "wrong");
        assertThat(city.audit(true)).extracting(Finding::subject).containsExactly("order paid@a");
        assertThat(redis.exists(paid)).isFalse();
        city.send("'type':'cancel_order','order':'open@a'");
        awaitRedis();
    }

    @Test
    void idleAccountsLeaveAndNeitherARepairNorARebuildBringsThemBack() {
        String idle = CacheFormat.accountKey("idle@a");
        String busy = CacheFormat.accountKey("bob@a");
        city.send(open("idle@a", "USD"), transfer("alice@a", "bob@a", 1));
        awaitRedis();
        CacheSweeper sweeper = new CacheSweeper(settings);
        try (sweeper) {
            soon().until(() -> {
                city.send(transfer("alice@a", "bob@a", 1));
                assertThat(redis.exists(busy)).isTrue();
                return !redis.exists(idle);
            });
        }
        assertThat(city.audit(true)).isEmpty();
        Rebuild.run(city.site, List.of(Rebuild.Store.REDIS), Progress.UNWATCHED);
        assertThat(redis.exists(idle)).isFalse();

        soon().untilAsserted(() -> {
            city.send(transfer("alice@a", "idle@a", 1));
            awaitRedis();
            assertThat(redis.del(idle)).isOne();
            try (CacheKeyCheck check = new CacheKeyCheck(city.site, idle)) {
                assertThat(check.check().right())
                        .as("a key that has just changed")
                        .isFalse();
            }
        });
        city.send(transfer("alice@a", "idle@a", 1));
        awaitRedis();
    }

    @Test
    void anyKeyMayBeEvicted() {
        try (CacheReader cache = new CacheReader(settings, city.meters)) {
            city.send("'type':'put_document','document':'terms@a','content':'x','content_type':'text/plain'");
            awaitRedis();
            redis.configSet("maxmemory-policy", "allkeys-random");
            redis.configSet("maxmemory", "1gb");
            assertThat(redis.del(CacheFormat.documentKey("terms@a"))).isOne();
            assertThat(city.audit(false)).isEmpty();

            city.send(
                    IntStream.range(0, 50).mapToObj(i -> open(i + "@a", "USD")).toArray(String[]::new));
            awaitRedis();
            redis.del(CacheFormat.accountKey("7@a"));
            assertThat(cache.account("7@a").join()).isEmpty();
            assertThat(city.audit(false)).isEmpty();
        } finally {
            redis.configSet("maxmemory", "0");
            redis.configSet("maxmemory-policy", "noeviction");
            Rebuild.run(city.site, List.of(Rebuild.Store.REDIS), Progress.UNWATCHED);
        }
    }
}
