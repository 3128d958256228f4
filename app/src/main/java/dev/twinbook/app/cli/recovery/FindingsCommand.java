package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "findings",
        description = "List what a city's audits have found, newest first.",
        footer = "  twinbook findings --limit 10")
final class FindingsCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--limit", paramLabel = "N", description = "How many, up to 10,000 (default: 100).")
    private int limit = 100;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        JsonNode answer = EachNode.onAny(target, "findings?limit=" + limit, out(), err());
        if (json) {
            out().println(answer);
        } else if (answer.path("findings").isEmpty()) {
            out().println("No findings.");
        } else {
            answer.path("findings")
                    .forEach(finding ->
                            out().println(finding.path("last_seen").asText() + "  " + FindingText.of(finding)));
        }
        return 0;
    }
}
