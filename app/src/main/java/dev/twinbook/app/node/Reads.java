package dev.twinbook.app.node;

import dev.twinbook.gateway.api.Cache;
import dev.twinbook.gateway.api.HistoryApi;
import dev.twinbook.gateway.api.ReplyApi;
import dev.twinbook.gateway.api.StateApi;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.replication.redis.CacheReader;
import dev.twinbook.replication.sql.ReadTables;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Wires the calls that look at accounts, orders and replies. */
final class Reads {
    private Reads() {}

    static void start(Site site, Ledger ledger) {
        Database database = site.database("reads", 8);
        ReadTables.install(database);
        CacheReader redis = site.parts().own(new CacheReader(site.redis(), site.meters()));
        Cache cache = new Cache() {
            @Override
            public <T> CompletableFuture<Optional<T>> read(Table<T> table, String name) {
                return (table == Table.ACCOUNTS ? redis.account(name) : redis.order(name))
                        .thenApply(found -> found.map(table.type()::cast));
            }
        };
        site.parts().onBothPorts(new StateApi(ledger.books(), cache, database));
        site.parts().onBothPorts(new HistoryApi(ledger.books(), cache, database, HistoryApi.USUAL_PATIENCE));
        site.parts().onBothPorts(new ReplyApi(ledger.books()));
    }
}
