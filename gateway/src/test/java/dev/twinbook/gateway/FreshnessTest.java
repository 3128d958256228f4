package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.cache.WriterFallback;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.freshness.DueSeqs;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.RedisStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Event;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FreshnessTest {
    private final TestNode node = TestNode.shared();

    private static String transfers(String set, String id, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> transfer(id + i, "bank@" + set, "paced@" + set, 1))
                .collect(Collectors.joining(",", "[", "]"));
    }

    @Test
    void onlyLongArraysWaitAndOnlyForTheirOwnSet() {
        node.open("paced@local", "paced@far");
        CompletableFuture<TestNode.Response> bulk;
        node.bulkRates.put("far", 0.0);
        try {
            bulk = node.send(node.request(TestNode.ADMIN, "/v1/commands")
                    .POST(HttpRequest.BodyPublishers.ofString(transfers("far", "long-", 100))));
            node.post(transfer("paced-single", "bank@far", "paced@far", 1));
            node.post(transfers("far", "short-", 4));
            node.post(transfers("local", "elsewhere-", 100));
            assertThat(node.balance("paced@far")).isEqualTo(5);
            assertThat(node.balance("paced@local")).isEqualTo(100);
            assertThat(bulk).isNotDone();
        } finally {
            node.bulkRates.clear();
        }
        assertThat(bulk.join().body().findValuesAsText("status")).hasSize(100).containsOnly("accepted");
        assertThat(node.balance("paced@far")).isEqualTo(105);
    }

    @Test
    void aCachedReadComesFromTheWriterOnceRedisIsBehind() {
        node.open("cached@far");
        Event opened =
                node.log.eventAt("far", node.log.head("far").position().seq()).orElseThrow();
        Redis server = TestServers.redis();
        RedisSettings settings = new RedisSettings(server.sentinels(), server.masterName(), server.password());
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        try (ProjectionStore store = new RedisStore(settings);
                CacheReader redis = new CacheReader(settings, meters);
                DueSeqs due = new DueSeqs(node.database, List.of())) {
            store.clear("far", 0);
            ProjectionStore.Changes changes = store.begin("far");
            changes.add(opened, 0);
            changes.commit(Checkpoint.START, Checkpoint.of(opened));
            CachedReads reads = new CachedReads(redis, due::of, new WriterFallback(node.router, 1_000, meters));
            LongSupplier balance = () -> reads.read(StateTable.ACCOUNTS, "cached@far", 0)
                    .join()
                    .orElseThrow()
                    .balance();
            TestNode.eventually(() -> balance.getAsLong() == 0
                    && meters.counter("twinbook.cache.reads", "result", "hit").count() > 0);

            node.post(transfer("after the cache", "bank@far", "cached@far", 7));
            TestNode.eventually(() -> balance.getAsLong() == 7);
            assertThat(redis.account("cached@far").join().orElseThrow().balance())
                    .isZero();
        }
    }
}
