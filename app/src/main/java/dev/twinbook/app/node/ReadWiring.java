package dev.twinbook.app.node;

import dev.twinbook.gateway.api.CashierApi;
import dev.twinbook.gateway.api.DocumentApi;
import dev.twinbook.gateway.api.HistoryApi;
import dev.twinbook.gateway.api.ListApi;
import dev.twinbook.gateway.api.ReplyApi;
import dev.twinbook.gateway.api.StateApi;
import dev.twinbook.gateway.api.TableWait;
import dev.twinbook.gateway.api.TransactionApi;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.cache.DocumentContents;
import dev.twinbook.gateway.cache.WriterFallback;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.freshness.DueSeqs;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Wires the calls that look at accounts, orders, documents and replies. */
final class ReadWiring {
    private static final Duration HEADS_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration INDEX_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration INDEX_PAUSE = Duration.ofSeconds(1);
    private static final Duration INDEX_TURN = Duration.ofSeconds(5);

    private ReadWiring() {}

    static void start(NodeContext site, LedgerWiring ledger) {
        Database database = site.queryDatabase("reads", 8);
        ReadTables.install(database);
        CacheReader redis = startRedis(site, ledger);
        CachedReads cache = new CachedReads(
                redis,
                redis == null ? set -> 0 : startDueSeqs(site)::of,
                new WriterFallback(ledger.books().router(), WriterFallback.DEFAULT_RATE, site.meters()));
        DocumentContents contents =
                site.parts().own(new DocumentContents(redis, new PostgresLog(database), site.meters()));
        TableWait tables = new TableWait(TableWait.DEFAULT_TIMEOUT);
        site.parts().onBothPorts(new DocumentApi(ledger.books(), cache, contents, database, tables));
        site.parts().onBothPorts(new CashierApi(ledger.books(), cache, ledger.channels()::reachable));
        site.parts().onBothPorts(new StateApi(ledger.books(), cache, database));
        site.parts()
                .onBothPorts(new HistoryApi(
                        ledger.books(),
                        cache,
                        database,
                        tables,
                        site.deployment().zone()));
        site.parts().onBothPorts(new ReplyApi(ledger.books()));
        // A slow list must not take the connections of the reads of single names.
        Database queries = site.queryDatabase("queries", 4);
        site.parts()
                .onBothPorts(new ListApi(
                        ledger.books(),
                        cache,
                        queries,
                        tables,
                        site.deployment().zone()));
        site.parts()
                .onBothPorts(new TransactionApi(
                        ledger.books(), queries, tables, site.deployment().zone()));
        fillQueryIndex(site, ledger);
    }

    private static @Nullable CacheReader startRedis(NodeContext site, LedgerWiring ledger) {
        RedisSettings settings = site.redis();
        if (settings == null) {
            return null;
        }
        CacheReader redis = site.parts().own(new CacheReader(settings, site.meters()));
        site.parts().report("cache", redis::status);
        ledger.protection().watch(redis);
        return redis;
    }

    private static DueSeqs startDueSeqs(NodeContext site) {
        return site.parts()
                .own(new DueSeqs(
                        site.database("heads", 1, HEADS_TIMEOUT),
                        site.otherCities("heads", 1, HEADS_TIMEOUT).values()));
    }

    private static void fillQueryIndex(NodeContext site, LedgerWiring ledger) {
        Database database = site.database("query index", 2, INDEX_TIMEOUT);
        site.repeat("query-index", INDEX_PAUSE, () -> {
            for (String set : QueryIndex.setsToFill(database).stream()
                    .filter(ledger.sets()::has)
                    .toList()) {
                QueryIndex index = new QueryIndex(database, set);
                MonotonicTime turnEnds = MonotonicTime.in(INDEX_TURN);
                boolean more = true;
                while (more && !turnEnds.hasPassed()) {
                    more = index.fillSome();
                }
            }
        });
    }
}
