package dev.twinbook.chaos.checker;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The promises that were broken, each with its first few examples. */
public final class Violations {
    private static final int EXAMPLES = 5;

    private final Map<Invariant, List<String>> examples = new EnumMap<>(Invariant.class);

    void unless(boolean holds, Invariant promise, Object... evidence) {
        if (!holds) {
            List<String> known = examples.computeIfAbsent(promise, unused -> new ArrayList<>());
            if (known.size() < EXAMPLES) {
                known.add(String.join(
                        " ", List.of(evidence).stream().map(Object::toString).toList()));
            }
        }
    }

    public Set<Invariant> broken() {
        return examples.keySet();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        examples.forEach((promise, each) -> each.forEach(example -> text.append("\n" + promise + ": " + example)));
        return text.toString();
    }
}
