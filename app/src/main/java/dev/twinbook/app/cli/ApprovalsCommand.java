package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "approvals",
        description = "List the commands that wait for a second identity, with what each will do.",
        footer = "  twinbook approvals")
final class ApprovalsCommand extends Subcommand {
    @Option(names = "--set", description = "Only this Set (default: all).")
    private @Nullable String set;

    @Option(names = "--limit", description = "List at most this many (default: ${DEFAULT-VALUE}).")
    private int limit = 1_000;

    @Option(names = "--json", description = "Print JSON, with amounts in minor units.")
    private boolean json;

    @Mixin
    private final Target target = new Target();

    @Override
    public Integer call() {
        if (limit <= 0) {
            throw Failure.usage("--limit must be above zero");
        }
        List<JsonNode> found = waiting(target.api(), set).limit(limit + 1L).toList();
        List<JsonNode> shown = found.subList(0, Math.min(limit, found.size()));
        if (json) {
            out().println(Json.MAPPER.createObjectNode().putPOJO("approvals", shown));
        } else if (shown.isEmpty()) {
            out().println("Nothing awaits an approval.");
        } else {
            out().println(shown.stream().map(ApprovalsCommand::text).collect(Collectors.joining("\n\n---\n\n")));
        }
        if (found.size() > limit) {
            err().println("twinbook: more are waiting; raise --limit");
        }
        return 0;
    }

    /** Pages are read as the stream needs them. */
    static Stream<JsonNode> waiting(HttpCalls api, @Nullable String set) {
        return Stream.iterate(
                        page(api, set, null),
                        page -> !page.isMissingNode(),
                        page -> page.hasNonNull("next")
                                ? page(api, set, page.path("next").asText())
                                : Json.MAPPER.missingNode())
                .flatMap(page -> page.path("approvals").valueStream());
    }

    private static JsonNode page(HttpCalls api, @Nullable String set, @Nullable String cursor) {
        return api.get("/v1/approvals" + new QueryString().with("set", set).with("cursor", cursor))
                .orFail();
    }

    /** The tables give the money in major units, so the fields that repeat it in minor units are left out. */
    private static String text(JsonNode approval) {
        ObjectNode shown = approval.deepCopy();
        if (shown.path("fields") instanceof ObjectNode fields
                && !approval.path("amounts").isEmpty()) {
            fields.remove(List.of("amount", "currency", "legs"));
            if (fields.path("leg") instanceof ObjectNode leg) {
                leg.remove(List.of("amount", "currency"));
            }
        }
        Stream.of("amounts", "entries")
                .filter(list -> shown.path(list).isEmpty())
                .forEach(shown::remove);
        boolean inMinorUnits =
                Stream.of("fields", "before", "after").map(shown::path).anyMatch(ApprovalsCommand::hasNumber);
        return PlainText.of(shown) + (inMinorUnits ? "\n\nAmounts outside the tables are in minor units." : "");
    }

    private static boolean hasNumber(JsonNode value) {
        return value.isNumber() || value.valueStream().anyMatch(ApprovalsCommand::hasNumber);
    }
}
