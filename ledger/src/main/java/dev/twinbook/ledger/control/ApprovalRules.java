package dev.twinbook.ledger.control;

import dev.twinbook.ledger.rules.ApprovalPolicy;
import dev.twinbook.ledger.rules.Caller;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The approval rules of all nodes together. Each node keeps those of its configuration in the control Set, so a node with
 * another configuration is no way around them: a rule holds until every node has been started without it.
 */
public final class ApprovalRules {
    private static final String KEY = "approvals";

    private record Stored(Map<String, List<ApprovalPolicy.Rule>> byNode) {}

    private final String node;
    private final List<ApprovalPolicy.Rule> configured;
    private volatile Map<String, List<ApprovalPolicy.Rule>> stored = Map.of();
    private volatile ApprovalPolicy policy = ApprovalPolicy.NONE;

    public ApprovalRules(String node, List<ApprovalPolicy.Rule> configured, ControlView view) {
        this.node = node;
        this.configured = configured;
        view.onChange(
                () -> follow(view.get(KEY, Stored.class).map(Stored::byNode).orElse(Map.of())));
    }

    private void follow(Map<String, List<ApprovalPolicy.Rule>> byNode) {
        policy = new ApprovalPolicy(
                Stream.concat(configured.stream(), byNode.values().stream().flatMap(List::stream))
                        .distinct()
                        .toList());
        stored = byNode;
    }

    /** It never waits. */
    public ApprovalPolicy policy() {
        return policy;
    }

    /** Stores this node's rules, unless they are stored. */
    public void store(ControlWriter control, Caller caller) {
        if (!stored.getOrDefault(node, List.of()).equals(configured)) {
            change(
                    control,
                    caller,
                    byNode -> byNode.compute(node, (name, old) -> configured.isEmpty() ? null : configured));
        }
    }

    /** Forgets the rules of nodes that have left the deployment. One that still runs stores its rules again. */
    public void keepOnly(Set<String> nodes, ControlWriter control, Caller caller) {
        if (!nodes.containsAll(stored.keySet())) {
            change(control, caller, byNode -> byNode.keySet().retainAll(nodes));
        }
    }

    private static void change(
            ControlWriter control, Caller caller, Consumer<Map<String, List<ApprovalPolicy.Rule>>> change) {
        control.update(caller, KEY, Stored.class, old -> {
            Map<String, List<ApprovalPolicy.Rule>> byNode =
                    new TreeMap<>(old.map(Stored::byNode).orElse(Map.of()));
            change.accept(byNode);
            return byNode.isEmpty() ? Optional.empty() : Optional.of(new Stored(byNode));
        });
    }
}
