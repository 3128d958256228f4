package dev.twinbook.app.node;

import dev.twinbook.audit.risk.Alerts;
import dev.twinbook.audit.risk.Risk;
import dev.twinbook.audit.risk.Rule;
import dev.twinbook.gateway.api.AlertApi;
import java.nio.file.Path;
import java.util.List;

/** Wires the risk rules and the list of their alerts. */
final class RiskRules {
    private RiskRules() {}

    static Alerts start(Site site, Ledger ledger) {
        Alerts alerts = new Alerts(site.database("risk", 3));
        site.parts().onBothPorts(new AlertApi(ledger.books(), alerts));
        var reach =
                new Risk.Reach(ledger.sets(), ledger.control(), ledger.books().router(), site.system());
        List<Rule> rules = site.deployment().risk().rules();
        if (rules.isEmpty()) {
            Risk.forgetRules(reach);
            return alerts;
        }
        Path folder = site.self().state().resolve("risk");
        Risk risk = site.parts()
                .own(new Risk(rules, reach, alerts, site.kafka(), site.self().name(), folder, site.meters()));
        site.parts().report("risk", risk::status);
        return alerts;
    }
}
