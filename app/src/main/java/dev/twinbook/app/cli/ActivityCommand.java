package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "activity",
        description = "List who did which administrative acts, with old and new values, newest first.",
        footer = "  twinbook activity --kind destination --from 2026-01-01")
final class ActivityCommand extends PagedCommand {
    @Option(names = "--actor", paramLabel = "NAME", description = "Only this person's or token's.")
    private @Nullable String actor;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "Only one kind, such as token, destination or failover.")
    private @Nullable String kind;

    @Option(names = "--from", paramLabel = "DAY", description = "From this day or time.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "DAY", description = "Up to and including this day, or up to this time.")
    private @Nullable String to;

    @Option(names = "--cached", description = "Take what this city has stored, without asking the Sets' writers.")
    private boolean cached;

    @Override
    String path() {
        return "/v1/activity"
                + paging().with("actor", actor)
                        .with("kind", kind)
                        .with("from", from)
                        .with("to", to)
                        .with("read", cached ? "cached" : null);
    }

    @Override
    String text(JsonNode answer) {
        List<String> lines = new ArrayList<>();
        for (JsonNode act : answer.path("activity")) {
            lines.add(String.join(
                    "  ",
                    Stream.of("time", "actor", "kind", "action", "subject")
                            .map(field -> act.path(field).asText())
                            .toList()));
            Stream.concat(act.path("old").propertyStream(), act.path("new").propertyStream())
                    .map(field -> field.getKey())
                    .distinct()
                    .forEach(field -> lines.add("    " + field + ": "
                            + change(
                                    act.path("old").path(field), act.path("new").path(field))));
            if (act.has("note")) {
                lines.add("    (" + act.get("note").asText() + ")");
            }
        }
        if (answer.hasNonNull("next")) {
            lines.add("Older acts: --cursor " + answer.get("next").asText());
        }
        return lines.isEmpty()
                ? "No acts."
                : String.join("\n", lines.stream().map(PlainText::printable).toList());
    }

    private static String change(JsonNode before, JsonNode after) {
        return (before.isMissingNode() ? "" : shown(before) + " -> ") + shown(after);
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "none" : value.isTextual() ? value.asText() : value.toString();
    }
}
