package dev.twinbook.risk;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The rules in force. It is pure and goes by event time alone, so every city and every replay finds the same alerts.
 */
record RuleSet(List<RuleSet.InForce> rules) {
    /** @param since earlier events are ignored, or a new rule would freeze accounts for what they did years ago */
    record InForce(Rule rule, String fingerprint, Instant since) {
        boolean concerns(Movement movement) {
            return !movement.time().isBefore(since) && rule.concerns(movement);
        }
    }

    private record Ages(Map<String, Instant> since) {}

    private static final String KEY = "risk-rules";

    /** Notes in the control Set which rules are new as of a time, and which are gone. It blocks. */
    static RuleSet adopt(List<Rule> rules, Instant now, ControlWriter control, Caller caller) {
        Map<String, Instant> since = control.update(caller, KEY, Ages.class, stored -> {
                    Map<String, Instant> known = stored.map(Ages::since).orElse(Map.of());
                    Map<String, Instant> next = new TreeMap<>();
                    rules.stream()
                            .map(Rule::fingerprint)
                            .forEach(rule -> next.put(rule, known.getOrDefault(rule, now)));
                    return next.isEmpty() ? Optional.empty() : Optional.of(new Ages(next));
                })
                .map(Ages::since)
                .orElse(Map.of());
        return new RuleSet(rules.stream()
                .map(rule -> new InForce(rule, rule.fingerprint(), requireNonNull(since.get(rule.fingerprint()))))
                .toList());
    }

    List<Movement> movementsOf(Event event) {
        return Movement.of(event).stream()
                .filter(movement -> rules.stream().anyMatch(rule -> rule.concerns(movement)))
                .toList();
    }

    AccountWindows apply(AccountWindows before, Movement movement, Consumer<Alert> raise) {
        if (before.hasSeen(movement)) {
            return before;
        }
        List<RuleWindow> windows = new ArrayList<>(rules.size());
        for (InForce each : rules) {
            RuleWindow window = before.window(each.fingerprint());
            if (each.concerns(movement) && !movement.time().isBefore(window.quietUntil())) {
                window = window.plus(each.rule(), movement);
                if (window.fires(each.rule())) {
                    raise.accept(Alert.of(each.rule(), movement, window));
                    window = new RuleWindow(
                            each.fingerprint(), movement.time().plus(each.rule().window()), List.of());
                }
            }
            if (!window.equals(RuleWindow.empty(each.fingerprint()))) {
                windows.add(window);
            }
        }
        return new AccountWindows(movement.generation(), movement.seq(), movement.entry(), windows);
    }
}
