package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "status",
        description = "Show each Set's writer, how far its copies have come, and why one waits.",
        footer = {"  twinbook status", "  twinbook status --city tianjin"})
final class StatusCommand extends ShowCommand {
    @Override
    String path() {
        return "/v1/status";
    }

    /** The Sets come first. Why one waits is too long for a table's cell. */
    @Override
    String text(JsonNode answer) {
        List<String> reasons = new ArrayList<>();
        for (JsonNode set : answer.path("sets")) {
            ObjectNode row = (ObjectNode) set;
            JsonNode writer = row.path("writer");
            row.remove("writer");
            row.put(
                    "writer",
                    writer.isObject()
                            ? writer.path("city").asText() + "/"
                                    + writer.path("node").asText()
                            : "-");
            JsonNode pending = row.remove("pending_move");
            if (pending != null) {
                reasons.add(PlainText.printable(
                        "A move of the Set %s to %s is pending. To take it back: twinbook failover --set %1$s --withdraw"
                                .formatted(set.path("set").asText(), pending.asText())));
            }
            JsonNode why = row.remove("waiting");
            if (why != null && !why.isNull()) {
                reasons.add(PlainText.printable("The Set " + set.path("set").asText() + " waits: " + why.asText()));
            }
        }
        for (JsonNode tail : answer.path("set_aside")) {
            if (!tail.path("handled").asBoolean()) {
                reasons.add(PlainText.printable(
                        "An accepted loss took %d events out of the Set %s. See: twinbook set-aside --set %2$s"
                                .formatted(
                                        tail.path("events").asLong(),
                                        tail.path("set").asText())));
            }
        }
        List<String> blocks = new ArrayList<>();
        takeTable("", (ObjectNode) answer, "sets", blocks);
        blocks.addAll(reasons);
        takeTables("", (ObjectNode) answer, blocks);
        blocks.add(PlainText.of(answer));
        return String.join("\n\n", blocks);
    }

    private static void takeTables(String prefix, ObjectNode parent, List<String> blocks) {
        for (String name : parent.propertyStream().map(field -> field.getKey()).toList()) {
            if (parent.get(name) instanceof ObjectNode section) {
                takeTables(prefix + name + ".", section, blocks);
            } else {
                takeTable(prefix, parent, name, blocks);
            }
        }
    }

    private static void takeTable(String prefix, ObjectNode parent, String name, List<String> blocks) {
        if (parent.path(name).path(0).isObject()) {
            JsonNode table = Json.MAPPER.createObjectNode().set(name, parent.remove(name));
            blocks.add(PlainText.printable(prefix + name) + ":\n" + PlainText.of(table));
        }
    }
}
