package dev.twinbook.app.node;

import static java.util.Objects.requireNonNull;

import dev.twinbook.admin.api.AlertApi;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.risk.Alerts;
import dev.twinbook.risk.Risk;
import dev.twinbook.risk.Rule;
import dev.twinbook.runtime.database.Database;
import java.nio.file.Path;
import java.util.List;

/** Wires the risk rules and the list of their alerts. */
final class RiskWiring {
    private RiskWiring() {}

    static Alerts start(NodeContext site, LedgerWiring ledger) {
        Database database = site.database("risk", 3);
        Alerts alerts = new Alerts(database);
        site.parts().onBothPorts(new AlertApi(ledger.books(), alerts));
        var reach = new Risk.Reach(
                ledger.sets(),
                new PostgresLog(database),
                ledger.control(),
                ledger.books().router(),
                site.system());
        List<Rule> rules = site.deployment().risk().rules();
        if (rules.isEmpty()) {
            Risk.forgetRules(reach);
            return alerts;
        }
        Path folder = site.self().state().resolve("risk");
        Risk risk = site.parts()
                .own(new Risk(
                        rules,
                        reach,
                        alerts,
                        requireNonNull(site.kafka()),
                        site.self().name(),
                        folder,
                        site.meters()));
        site.parts().report("risk", risk::status);
        return alerts;
    }
}
