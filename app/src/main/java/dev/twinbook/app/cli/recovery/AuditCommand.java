package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "Compare every log copy, SQL table and cache with the log.",
        footer = "  twinbook audit --repair")
final class AuditCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--repair",
            description = "Mend what differs, except a log (see mend-log) and a Kafka topic (see rebuild).")
    private boolean repair;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    private final ArrayNode summaries = Json.MAPPER.createArrayNode();
    private final DamagedLogs damagedLogs = new DamagedLogs();
    private long differences;
    private long repaired;
    private long topicDifferences;
    private boolean logIsDamaged;

    @Override
    public Integer call() {
        List<String> unreachable = new ArrayList<>(EachNode.run(target, err(), this::audit));
        if (summaries.isEmpty() && differences == 0) {
            throw Failure.unreachable(String.join("; ", unreachable));
        }
        List<String> notChecked = new ArrayList<>(unreachable);
        summaries.forEach(summary -> summary.path("not_checked").forEach(why -> notChecked.add(why.asText())));
        summaries.forEach(summary -> summary.path("unreachable").forEach(why -> unreachable.add(why.asText())));
        if (json) {
            printJson(unreachable, notChecked);
        } else {
            printText(notChecked);
        }
        return differences > 0 ? Failure.FOUND : unreachable.isEmpty() ? 0 : Failure.UNREACHABLE;
    }

    private void audit(AdminPort node, boolean first) {
        String job = "audit?repair=" + repair + "&only=" + (first ? "all" : "state");
        summaries.add(node.run(job, new ProgressLines(err()), line -> print(line.path("finding"))));
    }

    /** At once, as there may be millions. */
    private void print(JsonNode finding) {
        if (json) {
            out().print((differences == 0 ? "{\"findings\":[" : ",") + finding);
        } else {
            out().println(FindingText.of(finding));
        }
        differences++;
        repaired += finding.path("mended").asBoolean() ? 1 : 0;
        logIsDamaged |= finding.path("store").asText().equals("log");
        topicDifferences += finding.path("store").asText().equals("topic") ? 1 : 0;
        damagedLogs.note(finding);
    }

    private void printJson(List<String> unreachable, List<String> notChecked) {
        ObjectNode rest =
                Json.MAPPER.createObjectNode().put("differences", differences).put("mended", repaired);
        unreachable.forEach(rest.putArray("unreachable")::add);
        notChecked.forEach(rest.putArray("not_checked")::add);
        rest.set("nodes", summaries);
        out().println((differences == 0 ? "{\"findings\":[" : "") + "],"
                + rest.toString().substring(1));
    }

    private void printText(List<String> notChecked) {
        for (JsonNode summary : summaries) {
            ObjectNode shown = summary.<ObjectNode>deepCopy().retain("sets", "copies");
            out().println("%sSeen from %s in %s:\n%s\n"
                    .formatted(
                            differences > 0 ? "\n" : "",
                            summary.path("node").asText(),
                            summary.path("city").asText(),
                            PlainText.of(shown)));
        }
        notChecked.forEach(why -> out().println(PlainText.printable("Not checked: " + why)));
        if (differences == 0) {
            out().println(notChecked.isEmpty() ? "No difference." : "No difference in what was checked.");
            return;
        }
        out().println(differences + (differences == 1 ? " difference, " : " differences, ") + repaired + " mended.");
        if (logIsDamaged) {
            out().println("A log is never mended by itself; see docs/operating/runbook-log-damaged.md.");
            damagedLogs
                    .offers(summaries
                            .valueStream()
                            .map(summary -> summary.path("city").asText())
                            .toList())
                    .forEach(out()::println);
        } else if (!repair && differences > topicDifferences) {
            out().println("To mend now, run 'twinbook audit --repair'.");
        }
        if (topicDifferences > 0) {
            out().println("An audit never changes a Kafka topic; see 'Kafka topics' in docs/operating/audit.md.");
        }
    }
}
