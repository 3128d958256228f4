package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The copies of logs that an audit has found damaged, and the commands that would repair them. */
final class DamagedLogs {
    private static final String COPY = "log in ";

    private final Map<String, Set<String>> citiesBySet = new TreeMap<>();

    /** Unbalanced money and a second history are left out, as no copying repairs them. */
    void note(JsonNode finding) {
        String copy = finding.path("copy").asText();
        if (copy.startsWith(COPY)
                && Set.of("damaged", "missing").contains(finding.path("kind").asText())) {
            citiesBySet
                    .computeIfAbsent(finding.path("set").asText(), set -> new TreeSet<>())
                    .add(copy.substring(COPY.length()));
        }
    }

    /** @param audited the cities whose own logs were checked */
    List<String> offers(List<String> audited) {
        List<String> lines = new ArrayList<>();
        citiesBySet.forEach((set, damaged) -> {
            String source = audited.stream()
                    .filter(city -> !damaged.contains(city))
                    .findFirst()
                    .orElse(null);
            lines.add(
                    source == null
                            ? "No city that was audited has a whole log of " + set + ". If another has, copy from it:"
                            : "The chain of " + set + " holds in " + source + ". To copy from it:");
            damaged.forEach(city -> lines.add("  twinbook mend-log --set %s --city %s --from %s"
                    .formatted(set, city, source == null ? "CITY" : source)));
        });
        return lines;
    }
}
