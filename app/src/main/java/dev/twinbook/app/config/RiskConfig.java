package dev.twinbook.app.config;

import dev.twinbook.risk.Rule;
import java.util.List;

/** The risk rules. Without any, nothing of them runs. */
public record RiskConfig(List<Rule> rules) {
    public RiskConfig {
        Deployment.checkDistinct("rules", "name", rules, Rule::name);
    }
}
