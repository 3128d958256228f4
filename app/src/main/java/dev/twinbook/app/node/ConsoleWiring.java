package dev.twinbook.app.node;

import dev.twinbook.admin.api.FailoverApi;
import dev.twinbook.admin.console.CacheApi;
import dev.twinbook.admin.console.ConsoleFiles;
import dev.twinbook.admin.console.DrillApi;
import dev.twinbook.admin.console.SearchApi;
import dev.twinbook.admin.console.TrafficApi;
import dev.twinbook.admin.console.TrailApi;
import dev.twinbook.admin.setaside.HandledTails;
import dev.twinbook.admin.setaside.SetAsideApi;
import dev.twinbook.audit.Audits;
import dev.twinbook.gateway.api.BalanceApi;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.cities.SetStatus;
import dev.twinbook.risk.Alerts;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.saga.notify.Webhooks;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Wires the web console, and the admin calls that only it needs. */
final class ConsoleWiring {
    private static final Duration FAILOVER_TIMEOUT = Duration.ofSeconds(10);

    private ConsoleWiring() {}

    static void serve(NodeContext site, LedgerWiring ledger, Audits audits, Alerts alerts) {
        LedgerAccess books = ledger.books();
        Database database = site.queryDatabase("console", 4);
        Webhooks webhooks = NotificationWiring.webhooks(site, ledger.view());
        TrafficApi traffic = new TrafficApi(() -> seqs(ledger), site.meters());
        site.repeat("traffic", TrafficApi.EVERY, traffic::sample);
        Map<String, Database> cities = cityDatabases(site);
        HandledTails handled = new HandledTails(ledger.view(), ledger.control());
        SetAsideApi setAside = new SetAsideApi(books, cities, handled);
        site.parts().report("set_aside", () -> handled.statuses(ledger.cities().setAside()));
        site.parts().paymentApis.add(setAside::addHandledTo);
        site.parts()
                .adminApis
                .addAll(List.of(
                        new ConsoleFiles(site.redis() != null),
                        traffic,
                        new SearchApi(books, database, webhooks, alerts),
                        new BalanceApi(books, database),
                        new TrailApi(books, database, webhooks),
                        new CacheApi(audits),
                        setAside,
                        failoverApi(site, ledger, cities)));
        site.parts().onBothPorts(new DrillApi(site.city(), ledger.view(), ledger.control()));
    }

    private static Map<String, Database> cityDatabases(NodeContext site) {
        Map<String, Database> cities = new LinkedHashMap<>();
        cities.put(site.city(), site.database("failover", 1, FAILOVER_TIMEOUT));
        cities.putAll(site.otherCities("failover", 1, FAILOVER_TIMEOUT));
        return cities;
    }

    private static FailoverApi failoverApi(NodeContext site, LedgerWiring ledger, Map<String, Database> cities) {
        PostgresSettings witness = site.topology().witness();
        return new FailoverApi(
                ledger.sets(),
                cities,
                witness == null ? null : site.parts().own(new Database(witness, "failover", 1, FAILOVER_TIMEOUT)));
    }

    private static Map<String, Long> seqs(LedgerWiring ledger) {
        try {
            return ledger.cities().statuses().stream()
                    .filter(set -> !set.set().equals(Names.CONTROL_SET))
                    .collect(Collectors.toMap(SetStatus::set, SetStatus::seq));
        } catch (UnavailableException whileTheControlSetIsCopiedAnew) {
            return Map.of();
        }
    }
}
