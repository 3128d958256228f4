package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "mend-log",
        description = "Replace the damaged batches of one city's log with those of a city whose chain holds.",
        footer = "  twinbook mend-log --set north --city north --from south")
final class RepairLogCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--set", paramLabel = "SET", required = true, description = "The Set whose log is damaged.")
    private String set = "";

    @Option(names = "--from", paramLabel = "CITY", required = true, description = "The city to copy from.")
    private String from = "";

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        if (target.adminPorts().size() > 1) {
            throw Failure.usage("name the city whose log is damaged with --city");
        }
        JsonNode result = EachNode.onAny(
                target, "mend-log" + new QueryString().with("set", set).with("from", from), out(), err());
        if (json) {
            out().println(result);
        } else {
            result.path("copied")
                    .forEach(batch ->
                            out().println("Copied " + batch.path("subject").asText() + "."));
            out().println("Batches copied from " + from + ": "
                    + result.path("copied").size() + ".");
        }
        return 0;
    }
}
