package dev.twinbook.projections.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.args.ClientPauseMode;

/** Each fault is caused on a Redis of this class's own. */
@Tag("slow")
class CacheReaderTest {
    @TempDir
    static Path folder;

    private static Redis redis;
    private static RedisSettings settings;
    private static CacheReader cache;

    @BeforeAll
    static void start() {
        redis = new Redis(folder);
        redis.start();
        settings = new RedisSettings(redis.sentinels(), redis.masterName(), redis.password());
        cache = new CacheReader(settings, new SimpleMeterRegistry());
    }

    @AfterAll
    static void stop() {
        cache.close();
        redis.kill();
    }

    private static void eventually(BooleanSupplier condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(90))
                .until(condition::getAsBoolean);
    }

    /** The balance is also the Set's seq. */
    private static void write(long balance) {
        try (Jedis master = redis.connectToMaster()) {
            write(master, balance);
        }
    }

    private static void write(Jedis master, long balance) {
        master.mset(
                CacheFormat.accountKey("a@s"),
                        CacheFormat.value(new Account(
                                "a@s", "USD", balance, 0, Account.Status.OPEN, 1, false, null, 0, 0, 0, 0L)),
                CacheFormat.positionKey("s"), CacheFormat.value(new Checkpoint(1, balance, Instant.EPOCH)));
    }

    /** Empty for a miss or a failure. */
    private static Optional<Long> read(long minSeq) {
        return cache.read(StateTable.ACCOUNTS, "a@s", minSeq)
                .exceptionally(failure -> Optional.empty())
                .join()
                .map(Account::balance);
    }

    private static boolean shows(Redis.Member server, Predicate<CacheReader.Link> fact) {
        read(0);
        return cache.links().stream().anyMatch(link -> link.address().equals(server.address()) && fact.test(link));
    }

    @Test
    void anAddedReplicaServesExceptWhileItLagsOrFails() {
        write(1);
        Redis.Member added = redis.addReplica();
        try (Jedis replica = redis.connect(added)) {
            eventually(() -> shows(added, link -> link.calls() > 0));
            eventually(() -> read(0).isPresent()
                    && cache.links().stream()
                                    .filter(link -> link.role().equals("replica") && link.serving() && link.calls() > 0)
                                    .count()
                            == 2);
            assertThat(cache.links().get(0).serving())
                    .as("the master is spared")
                    .isFalse();

            replica.clientPause(90_000, ClientPauseMode.WRITE);
            write(2);
            eventually(() -> {
                assertThat(read(2)).as("with min_seq").isIn(Optional.empty(), Optional.of(2L));
                return shows(
                        added,
                        link -> !link.serving()
                                && String.valueOf(link.problem()).contains("lags"));
            });
            assertThat(Stream.generate(() -> read(0)).limit(50).flatMap(Optional::stream))
                    .containsOnly(2L);
            replica.clientUnpause();
            eventually(() -> shows(added, CacheReader.Link::serving));

            replica.aclSetUser("default", "-@read");
            eventually(() ->
                    shows(added, link -> link.breaker().equals("open") && !link.serving() && link.failures() > 0));
            eventually(() -> read(0).isPresent());
            replica.aclSetUser("default", "+@read");
            eventually(() -> shows(added, link -> link.breaker().equals("closed") && link.serving()));
        } finally {
            added.process().kill();
        }
        eventually(() -> !shows(added, link -> true) && read(2).isPresent());
        assertThat(read(3)).isEmpty();
    }

    @Test
    void aFailoverIsFollowedAfterTheConfiguredSentinelIsGone() {
        Redis.Member only = redis.addSentinel();
        try (CacheReader reader = new CacheReader(
                new RedisSettings(List.of(only.address()), redis.masterName(), redis.password()),
                new SimpleMeterRegistry())) {
            eventually(() -> reader.links().size() == 2);
            String replica = reader.links().get(1).address();
            only.process().kill();
            redis.killMaster();
            eventually(() -> reader.links().get(0).address().equals(replica)
                    && reader.links().get(0).serving());
            try (Jedis promoted = RedisConnection.connect(
                    settings, settings.login(), HostAndPort.from(replica), Duration.ofSeconds(30))) {
                write(promoted, 7);
            }
            eventually(() -> reader.account("a@s")
                    .exceptionally(failure -> Optional.empty())
                    .join()
                    .filter(account -> account.balance() == 7)
                    .isPresent());
            // The dead master must not be named any more when it is started again.
            eventually(() -> redis.sentinels().stream()
                    .allMatch(sentinel -> masterNamedBy(sentinel).equals(replica)));
        } finally {
            redis.start();
        }
    }

    private static String masterNamedBy(String sentinel) {
        try (Jedis asked = RedisConnection.connect(
                settings, settings.login(), HostAndPort.from(sentinel), Duration.ofSeconds(30))) {
            return String.join(":", asked.sentinelGetMasterAddrByName(settings.master()));
        }
    }

    @Test
    void oldContentLeaves() {
        ContentBudget budget = new ContentBudget(Duration.ofHours(1), 25_000);
        Instant now = Instant.now();
        try (Jedis master = redis.connectToMaster()) {
            List<String> names = List.of("first", "second", "third", "third", "third");
            Transaction write = master.multi();
            for (int i = 0; i < names.size(); i++) {
                budget.put(write, document(names.get(i), now.plusMillis(i)));
            }
            budget.put(write, document("stale", now.minus(Duration.ofHours(2))));
            assertThat(write.exec()).noneMatch(Exception.class::isInstance);
            assertThat(master.keys(CacheFormat.contentKey("*")))
                    .containsExactlyInAnyOrder(CacheFormat.contentKey("second"), CacheFormat.contentKey("third"));
            assertThat(master.ttl(CacheFormat.contentKey("third"))).isBetween(1L, 3601L);
        }
    }

    private static Document document(String name, Instant time) {
        return new Document(name, 1, "text/plain", 10_000, "", 1, time, "x".repeat(10_000));
    }
}
