package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.schemas.EnumNames;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rebuild",
        description = "Make derived stores anew from the log, while payments go on.",
        footer = "  twinbook rebuild redis sql")
final class RebuildCommand extends Subcommand {
    private static final List<Rebuild.Store> DEFAULT_STORES =
            List.of(Rebuild.Store.STATE, Rebuild.Store.SQL, Rebuild.Store.REDIS);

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
        List<Rebuild.Store> wanted = stores.isEmpty() ? DEFAULT_STORES : stores;
        List<String> leftOut = EachNode.run(target, err(), (node, first) -> {
            List<String> here = wanted.stream()
                    .filter(store -> first || store == Rebuild.Store.STATE)
                    .map(EnumNames::of)
                    .distinct()
                    .toList();
            if (!here.isEmpty()) {
                JsonNode result =
                        node.run("rebuild?stores=" + String.join(",", here), new ProgressLines(err()), line -> {});
                out().println(
                                json
                                        ? result
                                        : "Rebuilt on %s in %s: %s."
                                                .formatted(
                                                        result.path("node").asText(),
                                                        result.path("city").asText(),
                                                        String.join(", ", here)));
            }
        });
        if (!leftOut.isEmpty()) {
            throw Failure.unreachable(String.join("; ", leftOut));
        }
        return 0;
    }
}
