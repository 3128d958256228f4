package dev.twinbook.projections.freshness;

import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Measures how far a city's Redis and SQL tables are behind its logs. It reads the stores' own positions, so it works
 * whichever node projects a Set, and also when none does.
 */
public final class LagMonitor implements AutoCloseable {
    /**
     * @param lag in events
     * @param ageMillis for how long this node has known of the first event that the store lacks
     */
    public record Status(String store, String set, StoreState state, long lag, long ageMillis) {}

    /** These leave a margin under the 2 s and 5 s that the manual states. */
    static final Duration MAX_REDIS_AGE = Duration.ofMillis(1_500);

    static final Duration MAX_SQL_AGE = Duration.ofMillis(4_400);

    private static final Duration STORE_TIMEOUT = Duration.ofSeconds(2);

    private final Database database;
    private final List<StoreMonitor> stores = new ArrayList<>();

    /** Starts at once, whichever servers are down. The read tables must be installed. */
    public LagMonitor(PostgresSettings postgres, @Nullable RedisSettings redis, MeterRegistry meters) {
        Database pool = new Database(postgres, "lag", 2, STORE_TIMEOUT.multipliedBy(2));
        database = pool;
        if (redis != null) {
            CacheServer cache = new CacheServer(redis, STORE_TIMEOUT);
            stores.add(new StoreMonitor("redis", MAX_REDIS_AGE, pool, cache::seqs, cache::close));
        }
        stores.add(new StoreMonitor("sql", MAX_SQL_AGE, pool, sets -> pool.call(LagMonitor::sqlSeqs), () -> {}));
        stores.forEach(store -> registerGauges(store, meters));
    }

    private static Map<String, Long> sqlSeqs(Connection connection) throws SQLException {
        try (Statement query = connection.createStatement()) {
            // A query that is only given up would go on waiting for a locked table, and keep its connection.
            query.setQueryTimeout((int) STORE_TIMEOUT.toSeconds());
            ResultSet rows = query.executeQuery("select set_name, seq from books.positions");
            Map<String, Long> seqs = new HashMap<>();
            while (rows.next()) {
                seqs.put(rows.getString(1), rows.getLong(2));
            }
            return seqs;
        }
    }

    private static void registerGauges(StoreMonitor store, MeterRegistry meters) {
        Gauge.builder(
                        "twinbook.projection.lag.events",
                        () -> store.statuses().stream().mapToLong(Status::lag).sum())
                .description("Events of this city's logs that the store lacks")
                .tag("store", store.store())
                .register(meters);
        Gauge.builder(
                        "twinbook.projection.lag.seconds",
                        () -> store.statuses().stream()
                                        .mapToLong(Status::ageMillis)
                                        .max()
                                        .orElse(0)
                                / 1000.0)
                .description("The age of the oldest event that the store lacks")
                .tag("store", store.store())
                .register(meters);
    }

    /** The commands a second that bulk work may send to a Set now. It is infinite while no store asks for less. */
    public double bulkRate(String set) {
        return stores.stream().mapToDouble(store -> store.bulkRate(set)).min().orElseThrow();
    }

    public List<Status> statuses() {
        return stores.stream().flatMap(store -> store.statuses().stream()).toList();
    }

    @Override
    public void close() {
        stores.forEach(StoreMonitor::close);
        database.close();
    }
}
