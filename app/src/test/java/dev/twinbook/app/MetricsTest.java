package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.app.client.HttpCalls;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** Holds the manual, the dashboard and the alert rules to what a node really serves. */
@Tag("slow")
class MetricsTest {
    private static final Set<String> LABELS_FROM_PROMETHEUS = Set.of("job", "instance", "site");
    private static final Set<String> OPERATORS = Set.of("and", "or", "unless", "by", "on");

    /** Each series' name, and its labels. */
    private static final Map<String, Set<String>> served = new HashMap<>();

    @BeforeAll
    static void awaitAWorkingNode() {
        Twinbook.submit(Twinbook.open("measured", false)).succeeded();
        String quietDay = Twinbook.scratchFile("date,reference,amount\n").toString();
        Twinbook.onSandbox("reconcile", quietDay, "--account=measured", "--day=2026-03-02")
                .succeeded();
        Twinbook.createToken("measured", "--scopes=read", "--expires=P90D");
        // The relay and the watchdog count only once they have started, which is after the node is ready.
        await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
            scrape();
            assertThat(served.keySet())
                    .contains(
                            "twinbook_relay_filled_events_total",
                            "twinbook_watchdog_restarts_total",
                            "twinbook_reconciliation_open_breaks",
                            "twinbook_reconciliation_oldest_break_seconds",
                            "twinbook_reconciliation_last_file_seconds");
        });
    }

    private static void scrape() throws IOException {
        HttpCalls admin = new HttpCalls(
                List.of(Twinbook.up().city("local").at("/admin/0").asText()),
                Twinbook.up().token());
        try (InputStream text = admin.download("/metrics").body()) {
            new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> served.put(line.split("[{ ]", 2)[0], Set.copyOf(all("[{,](\\w+)=\"", line))));
        }
        served.put("up", Set.of());
    }

    @Test
    void theManualListsEveryMetricWithItsLabelsAndNoOther() throws IOException {
        Map<String, Set<String>> listed = new TreeMap<>();
        for (String row : Files.readAllLines(Path.of("../docs/reference/metrics.md"))) {
            if (row.startsWith("| `twinbook_")) {
                String[] cells = row.split("\\|", -1);
                if (cells[3].startsWith(" timer with buckets")) {
                    listed.put(
                            all("`(\\w+)`", cells[1]).get(0) + "_bucket",
                            Set.copyOf(all("`(\\w+)`", cells[2] + "`le`")));
                }
                List<String> endings = cells[3].startsWith(" timer") ? List.of("_count", "_sum", "_max") : List.of("");
                for (String name : all("`(\\w+)`", cells[1])) {
                    endings.forEach(ending -> listed.put(name + ending, Set.copyOf(all("`(\\w+)`", cells[2]))));
                }
            }
        }

        // A lone node has no lane to another.
        listed.keySet().removeIf(name -> name.equals("twinbook_lane_under_way") && !served.containsKey(name));
        Map<String, Set<String>> own = new TreeMap<>(served);
        own.keySet().removeIf(name -> !name.startsWith("twinbook_"));

        assertThat(own.entrySet())
                .filteredOn(metric -> !listed.entrySet().contains(metric))
                .as("served, and not listed so")
                .isEmpty();
        assertThat(listed.keySet())
                .filteredOn(name -> !own.containsKey(name))
                .as("listed, and not served")
                .isEmpty();
    }

    @Test
    void theDashboardAsksForWhatIsServed() throws IOException {
        JsonNode dashboard = new ObjectMapper()
                .readTree(Path.of("../docker/grafana/dashboards/twinbook.json").toFile());

        assertThat(dashboard.findParents("expr"))
                .isNotEmpty()
                .allSatisfy(target -> assertServed(
                        target.get("expr").asText(),
                        all("\\{\\{(\\w+)}}", target.get("legendFormat").asText())));
    }

    @Test
    void theAlertRulesAskForWhatIsServed() throws IOException {
        JsonNode rules = new ObjectMapper()
                .valueToTree(new Yaml().load(Files.readString(Path.of("../docker/prometheus/alerts.yaml"))));
        String manual = Files.readString(Path.of("../docs/operating/monitoring.md"));
        String ruleTests = Files.readString(Path.of("../docker/prometheus/alerts.test.yaml"));

        assertThat(rules.findParents("expr")).isNotEmpty().allSatisfy(rule -> {
            assertServed(
                    rule.get("expr").asText(),
                    all("\\$labels\\.(\\w+)", rule.at("/annotations/summary").asText()));
            assertThat(Path.of("..", rule.at("/annotations/manual").asText())).isRegularFile();
            assertThat(manual).contains("`" + rule.get("alert").asText() + "`");
            assertThat(ruleTests).contains("alertname: " + rule.get("alert").asText() + "\n");
        });
    }

    private static void assertServed(String query, List<String> shownLabels) {
        Set<String> names = new HashSet<>(all(
                "\\b([a-z]\\w*)\\b(?!\\()",
                query.replaceAll("\\{.*?}|\\[.*?]|\\b(by|on) \\(.*?\\)", " ").replaceAll("\\b(sum|min|max) +", "$1")));
        names.removeAll(OPERATORS);
        assertThat(names).as(query).isNotEmpty().allMatch(served::containsKey);

        Set<String> labels = new HashSet<>(LABELS_FROM_PROMETHEUS);
        names.forEach(name -> labels.addAll(served.get(name)));
        assertThat(labels)
                .as(query)
                .containsAll(shownLabels)
                .containsAll(all("(\\w+)=\"", query))
                .containsAll(all("(\\w+)", String.join(",", all("\\b(?:by|on) \\((.*?)\\)", query))));
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
