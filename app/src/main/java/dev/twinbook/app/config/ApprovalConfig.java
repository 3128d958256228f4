package dev.twinbook.app.config;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.ApprovalPolicy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Commands that wait for a second identity.
 *
 * @param above by currency, the most that needs no approval, in minor units
 */
public record ApprovalConfig(List<String> types, @Nullable Map<String, Long> above) {
    public ApprovalConfig {
        BadKey.unless(
                !types.isEmpty() && ApprovalPolicy.types().containsAll(types),
                "types",
                "must list some of " + String.join(", ", ApprovalPolicy.types()));
        if (above != null) {
            above.forEach((currency, most) -> BadKey.unless(most >= 0, "above." + currency, "must not be negative"));
        }
    }

    void checkCurrencies(String key, Currencies known) {
        if (above != null) {
            above.keySet()
                    .forEach(currency -> BadKey.unless(
                            known.knows(currency),
                            key + ".above." + currency,
                            "must be named by an ISO 4217 code in capitals, such as USD, or a configured asset"));
        }
    }

    public ApprovalPolicy.Rule rule() {
        return new ApprovalPolicy.Rule(types, above);
    }
}
