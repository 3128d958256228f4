package dev.twinbook.app.node;

import dev.twinbook.audit.Audits;
import dev.twinbook.audit.risk.Alerts;
import dev.twinbook.gateway.api.BalanceApi;
import dev.twinbook.gateway.console.CacheApi;
import dev.twinbook.gateway.console.ConsoleFiles;
import dev.twinbook.gateway.console.DrillApi;
import dev.twinbook.gateway.console.SearchApi;
import dev.twinbook.gateway.console.TrafficApi;
import dev.twinbook.gateway.console.TrailApi;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.cities.SetStatus;
import dev.twinbook.saga.notify.Webhooks;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Wires the web console, and the admin calls that only it needs. */
final class Console {
    private Console() {}

    static void serve(Site site, Ledger ledger, Audits audits, Alerts alerts) {
        Books books = ledger.books();
        Database database = site.database("console", 4);
        Webhooks webhooks = Notifications.webhooks(site, ledger.view());
        TrafficApi traffic = new TrafficApi(() -> seqs(ledger), site.meters());
        site.repeat("traffic", TrafficApi.EVERY, traffic::sample);
        site.parts()
                .adminApis
                .addAll(List.of(
                        new ConsoleFiles(),
                        traffic,
                        new SearchApi(books, database, webhooks, alerts),
                        new BalanceApi(books, database),
                        new TrailApi(books, database, webhooks),
                        new CacheApi(audits),
                        new FailoverApi(site, ledger.sets())));
        site.parts().onBothPorts(new DrillApi(site.city(), ledger.view(), ledger.control()));
    }

    private static Map<String, Long> seqs(Ledger ledger) {
        try {
            return ledger.cities().statuses().stream()
                    .filter(set -> !set.set().equals(Names.CONTROL_SET))
                    .collect(Collectors.toMap(SetStatus::set, SetStatus::seq));
        } catch (UnavailableException whileTheControlSetIsCopiedAnew) {
            return Map.of();
        }
    }
}
