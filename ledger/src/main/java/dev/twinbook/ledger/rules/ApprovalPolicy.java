package dev.twinbook.ledger.rules;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which commands need an approval. One rule that applies is enough. */
public record ApprovalPolicy(List<ApprovalPolicy.Rule> rules) {
    public static final ApprovalPolicy NONE = new ApprovalPolicy(List.of());

    /** @param above by currency, the most that needs no approval; null for nothing */
    public record Rule(List<String> types, @Nullable Map<String, Long> above) {
        private boolean isExceededBy(Map<String, Long> amounts) {
            Map<String, Long> limits = above;
            return limits == null
                    || amounts.isEmpty()
                    || amounts.entrySet().stream()
                            .anyMatch(amount -> amount.getValue() > limits.getOrDefault(amount.getKey(), -1L));
        }
    }

    /** The types that a rule may name, sorted. */
    public static List<String> types() {
        return ApprovalTypes.all();
    }

    boolean names(String type) {
        for (Rule rule : rules) {
            if (rule.types.contains(type)) {
                return true;
            }
        }
        return false;
    }

    /** @param amounts by currency; empty for a command that has no amount */
    boolean requiresApproval(String type, Map<String, Long> amounts) {
        return rules.stream().anyMatch(rule -> rule.types.contains(type) && rule.isExceededBy(amounts));
    }
}
