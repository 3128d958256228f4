package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "steps",
        description = "List the steps that wait on a bank or another Set, oldest first; or settle one by hand.",
        footer = {"  twinbook steps", "  twinbook steps settle STEP --outcome failed --reason 'the bank has no record'"
        })
final class StepsCommand extends Subcommand {
    private static final List<String> COLUMNS = List.of(
            "step",
            "set",
            "kind",
            "state",
            "age",
            "peer",
            "amount",
            "currency",
            "scale",
            "account",
            "counterparty",
            "command");

    enum Verb {
        SETTLE,
        RESOLVE
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "settle|resolve",
            description = "Give an open step its outcome, or take a settled or disputed one off the list.")
    private @Nullable Verb verb;

    @Parameters(index = "1", arity = "0..1", paramLabel = "STEP", description = "The step's id.")
    private @Nullable String step;

    @Option(names = "--outcome", paramLabel = "succeeded|failed", description = "What the bank did.")
    private @Nullable String outcome;

    @Option(names = "--reason", description = "Why; it is kept in the log.")
    private @Nullable String reason;

    @Option(names = "--set", description = "Only this Set (default: all).")
    private @Nullable String set;

    @Option(names = "--limit", description = "List at most this many (default: ${DEFAULT-VALUE}).")
    private int limit = 1_000;

    @Option(names = "--json", description = "Print JSON, with amounts in minor units.")
    private boolean json;

    @Mixin
    private final Target target = new Target();

    private long listed;

    @Override
    public Integer call() {
        if (verb == null && limit > 0) {
            list();
        } else if (verb == null) {
            throw Failure.usage("--limit must be above zero");
        } else if (step == null || reason == null || (outcome != null) != (verb == Verb.SETTLE)) {
            throw Failure.usage(
                    "use 'steps settle STEP --outcome succeeded|failed --reason TEXT' or 'steps resolve STEP --reason TEXT'");
        } else {
            decide(step);
        }
        return 0;
    }

    private void list() {
        Comparator<JsonNode> oldestFirst = Comparator.comparing(
                each -> Instant.parse(each.path("opened_at").asText()));
        Queue<JsonNode> oldest = new PriorityQueue<>(oldestFirst.reversed());
        forEachStep(each -> {
            listed++;
            oldest.add(each);
            if (oldest.size() > limit) {
                oldest.remove();
            }
        });
        ObjectNode answer = JsonNodeFactory.instance.objectNode();
        answer.putArray("steps")
                .addAll(oldest.stream()
                        .sorted(oldestFirst)
                        .map(each -> json ? each : ((ObjectNode) each).retain(COLUMNS))
                        .toList());
        if (json) {
            out().println(answer.put("total", listed));
        } else {
            out().println(listed == 0 ? "No step is open." : PlainText.of(answer));
        }
        if (listed > limit) {
            err().println("twinbook: these are the oldest " + limit + " of " + listed + " steps");
        }
    }

    private void forEachStep(Consumer<JsonNode> each) {
        HttpCalls api = target.api();
        String cursor = null;
        do {
            JsonNode page = api.get(
                            "/v1/steps" + new QueryString().with("set", set).with("cursor", cursor))
                    .orFail();
            page.path("steps").forEach(each);
            cursor = page.path("next").textValue();
        } while (cursor != null);
    }

    private void decide(String id) {
        List<String> homes = new ArrayList<>();
        forEachStep(each -> {
            if (each.path("step").asText().equals(id)) {
                homes.add(each.path("set").asText());
            }
        });
        if (homes.isEmpty()) {
            throw Failure.found("no open, settled or disputed step has the id " + id);
        }
        ObjectNode command = JsonNodeFactory.instance
                .objectNode()
                .put("id", IdPrefix.of(target.api()) + "step-" + UUID.randomUUID())
                .put("type", verb == Verb.SETTLE ? "settle_step" : "resolve_step")
                .put("set", homes.get(0))
                .put("step", id)
                .put("outcome", outcome)
                .put("reason", reason);
        JsonNode reply =
                target.api().postJson("/v1/commands", List.of(command)).orFail().path(0);
        out().println(json ? reply.toString() : PlainText.of(reply));
        String why = reply.path("message").asText();
        switch (reply.path("status").asText()) {
            case "retry" -> throw Failure.unreachable(why);
            case "rejected" -> throw reply.has("seq") ? Failure.found(why) : Failure.usage(why);
            default -> {}
        }
    }
}
