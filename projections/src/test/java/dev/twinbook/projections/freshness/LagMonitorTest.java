package dev.twinbook.projections.freshness;

import static dev.twinbook.projections.TestCity.open;
import static dev.twinbook.projections.TestCity.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.projections.TestCity;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.sql.SqlStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.schemas.event.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No projection runs here: the test writes the store, as another node would. */
@Tag("slow")
class LagMonitorTest {
    @TempDir
    Path folder;

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(TestCity.TIMEOUT).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    private static List<StoreState> states(LagMonitor lags) {
        return lags.statuses().stream().map(LagMonitor.Status::state).toList();
    }

    @Test
    void aStoreThatFallsBehindSlowsBulkWorkAndOneThatIsDownDoesNot() {
        RedisSettings down = new RedisSettings(List.of("127.0.0.1:" + Ports.free()), "twinbook", null);
        try (TestCity city = new TestCity(folder);
                ProjectionStore sql = new SqlStore(city.postgres);
                LagMonitor lags = new LagMonitor(city.postgres, down, city.meters)) {
            city.addSet("paced");
            city.send(open("a@paced"), open("b@paced"));
            sql.clear("paced", 0);
            List<Event> events = city.events("paced");
            ProjectionStore.Changes changes = sql.begin("paced");
            events.forEach(event -> changes.add(event, 0));
            changes.commit(Checkpoint.START, Checkpoint.of(events.get(1)));
            eventually(() -> states(lags).equals(List.of(StoreState.DOWN, StoreState.FOLLOWING)));
            assertThat(lags.bulkRate("paced")).isPositive();

            city.send(transfer("a@paced", "b@paced", 1));
            eventually(() -> lags.bulkRate("paced") < 10_000);
            assertThat(lags.bulkRate("other")).isInfinite();
            assertThat(lags.statuses()).extracting(LagMonitor.Status::lag).containsExactly(3L, 1L);

            eventually(() -> states(lags).equals(List.of(StoreState.DOWN, StoreState.STUCK)));
            assertThat(lags.bulkRate("paced")).isInfinite();
        }
    }

    @Test
    void theFurthestLogOfTheLatestGenerationIsDue() {
        try (TestCity here = new TestCity(folder.resolve("here"));
                TestCity there = new TestCity(folder.resolve("there"))) {
            setHead(here.database, "behind", 1, 5);
            setHead(there.database, "behind", 1, 9);
            setHead(here.database, "cut", 2, 3);
            setHead(there.database, "cut", 1, 8);
            try (DueSeqs due = new DueSeqs(here.database, List.of(there.database))) {
                assertThat(due.of("cut")).isEqualTo(3);
                eventually(() -> due.of("behind") == 9);
                assertThat(due.of("cut")).isEqualTo(3);
            }
        }
    }

    private static void setHead(Database log, String set, long generation, long seq) {
        log.update(
                "insert into ledger.heads (set_name, epoch, generation, seq) values (?, 1, ?, ?)",
                set,
                generation,
                seq);
    }
}
