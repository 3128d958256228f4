package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.schemas.EnumNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rebuild",
        description = "Make derived stores anew from the log, while payments go on.",
        footer = "  twinbook rebuild redis sql")
final class RebuildCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Parameters(
            paramLabel = "STORE",
            description =
                    "Any of state, sql, redis and topic (default: all but topic, whose subscribers would lose their offsets).")
    private List<Rebuild.Store> stores = new ArrayList<>();

    @Option(names = "--json", description = "Print a line of JSON for each node.")
    private boolean json;

    @Override
    public Integer call() {
        List<String> leftOut = EachNode.run(target, err(), (node, first) -> {
            if (first) {
                rebuild(node, stores);
            } else if (stores.isEmpty() || stores.contains(Rebuild.Store.STATE)) {
                rebuild(node, List.of(Rebuild.Store.STATE));
            }
        });
        if (!leftOut.isEmpty()) {
            throw Failure.unreachable(String.join("; ", leftOut));
        }
        return 0;
    }

    /** With none named, the node chooses those that its city has. */
    private void rebuild(AdminPort node, List<Rebuild.Store> named) {
        String query = named.isEmpty()
                ? ""
                : named.stream().map(EnumNames::of).collect(Collectors.joining(",", "?stores=", ""));
        JsonNode result = node.run("rebuild" + query, new ProgressLines(err()), line -> {});
        String rebuilt =
                result.path("rebuilt").valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
        out().println(
                        json
                                ? result
                                : "Rebuilt on %s in %s: %s."
                                        .formatted(
                                                result.path("node").asText(),
                                                result.path("city").asText(),
                                                rebuilt));
    }
}
