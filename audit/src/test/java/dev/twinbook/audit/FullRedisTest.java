package dev.twinbook.audit;

import static dev.twinbook.audit.AuditedCity.open;
import static dev.twinbook.audit.AuditedCity.soon;
import static dev.twinbook.audit.AuditedCity.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.audit.check.CacheKeyCheck;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.freshness.DueSeqs;
import dev.twinbook.projections.freshness.LagMonitor;
import dev.twinbook.projections.freshness.StoreState;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.stream.Projections;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Account;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Redis runs out of memory, under each kind of {@code maxmemory-policy}. */
@Tag("slow")
class FullRedisTest {
    private static AuditedCity city;
    private static Jedis redis;
    private static CacheReader cache;
    private static DueSeqs due;
    private static LagMonitor lags;

    @BeforeAll
    static void start() {
        city = new AuditedCity().withPipeline();
        redis = TestServers.redis().connectToMaster();
        cache = new CacheReader(city.site.redis(), city.meters);
        due = new DueSeqs(city.database, List.of(city.there));
        lags = new LagMonitor(city.postgres, city.site.redis(), city.meters);
        city.send(open("alice@a", "USD"), open("bob@a", "USD"));
        city.send(open("carol@b", "USD"), open("dave@b", "USD"));
        city.awaitClean();
    }

    @AfterEach
    void giveMemoryBack() {
        redis.configSet("maxmemory", "0");
        redis.configSet("maxmemory-policy", "noeviction");
        redis.configResetStat();
    }

    @AfterAll
    static void stop() {
        lags.close();
        due.close();
        cache.close();
        redis.close();
        city.close();
    }

    /** Empty for a miss. */
    private static Optional<Long> cachedBalance(String account, String set) {
        return cache.read(StateTable.ACCOUNTS, account, due.of(set)).join().map(Account::balance);
    }

    private static double gauge(String name, String... tags) {
        return city.meters.get(name).tags(tags).gauge().value();
    }

    private static double count(String name) {
        return city.meters.counter(name, "store", "redis").count();
    }

    @Test
    void aRedisThatRefusesWritesIsNamedAndNotReadAndSlowsNobody() {
        soon().ignoreExceptions().until(() -> cachedBalance("bob@a", "a").equals(Optional.of(0L)));
        redis.configSet("maxmemory", "1");
        city.send(transfer("alice@a", "bob@a", 5));

        soon().untilAsserted(() -> {
            assertThat(cachedBalance("bob@a", "a")).isEmpty();
            assertThat(city.projections.status().stores())
                    .extracting(Projections.FeedStatus::problem)
                    .anyMatch(problem -> String.valueOf(problem).startsWith("Redis is out of memory"));
            assertThat(lags.statuses())
                    .filteredOn(status -> status.lag() > 0)
                    .singleElement()
                    .matches(status -> status.store().equals("redis") && status.state() == StoreState.STUCK);
            assertThat(gauge("twinbook.projection.lag.seconds", "store", "redis"))
                    .isGreaterThan(2);
        });
        assertThat(redis.get(CacheFormat.accountKey("bob@a"))).contains("\"balance\":0,");
        assertThat(gauge("twinbook.projection.lag.events", "store", "redis")).isEqualTo(1);
        assertThat(gauge("twinbook.cache.memory.max.bytes")).isEqualTo(1);
        assertThat(gauge("twinbook.cache.memory.used.bytes")).isGreaterThan(1);
        assertThat(lags.bulkRate("a")).isPositive();

        giveMemoryBack();
        soon().until(() -> cachedBalance("bob@a", "a").equals(Optional.of(5L)));
    }

    @Test
    void evictedKeysAreMissesAndAreNotRefilled() {
        city.send(IntStream.range(0, 200)
                .mapToObj(i -> open("many-" + i + "@b", "USD"))
                .toArray(String[]::new));
        city.awaitClean();
        double findings = count("twinbook.audit.findings");
        double refilled = count("twinbook.projection.refilled.events");
        redis.configSet("maxmemory-policy", "allkeys-lru");
        redis.configSet("maxmemory", "1");
        soon().until(() -> redis.dbSize() == 0);
        redis.configSet("maxmemory", "100mb");

        soon().until(() -> redis.exists(CacheFormat.positionKey("a"), CacheFormat.positionKey("b")) == 2);
        city.awaitClean();
        city.send(transfer("carol@b", "dave@b", 7));
        soon().until(() -> cachedBalance("dave@b", "b").equals(Optional.of(7L)));
        assertThat(cachedBalance("many-1@b", "b")).isEmpty();
        try (CacheKeyCheck key = new CacheKeyCheck(city.site, CacheFormat.accountKey("many-1@b"))) {
            assertThat(key.refresh(city.audits.findings()).value()).isNotNull();
        }
        assertThat(count("twinbook.audit.findings")).isEqualTo(findings);
        assertThat(count("twinbook.projection.refilled.events")).isLessThan(refilled + 200);

        redis.set(CacheFormat.accountKey("dave@b"), "wrong");
        assertThat(city.audit(true)).extracting(Finding::subject).containsOnly("account dave@b");

        giveMemoryBack();
        assertThat(city.audit(true)).extracting(Finding::subject).contains("account many-2@b");
        city.awaitClean();
    }

    @Test
    void aFloodOfFindingsIsBoundedAndPushesOutNoOtherStore() {
        city.audits.findings().add(List.of(finding(Finding.Store.LOG, 0)));
        city.audits
                .findings()
                .add(IntStream.range(0, 10_500)
                        .mapToObj(i -> finding(Finding.Store.SQL, i))
                        .toList());
        assertThat(city.database.query(
                        "select store || ' ' || count(*) from audit.findings where copy like 'flood%' group by store",
                        row -> row.getString(1)))
                .containsExactlyInAnyOrder("log 1", "sql 10000");
    }

    private static Finding finding(Finding.Store store, int number) {
        return new Finding(store, "flood " + store, "a", Finding.Kind.MISSING, "thing " + number, null, null, false);
    }
}
