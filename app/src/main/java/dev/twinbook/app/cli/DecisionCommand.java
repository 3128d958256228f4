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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Approves or declines commands that wait. */
abstract class DecisionCommand extends Subcommand {
    @Command(
            name = "approve",
            description = "Approve commands that someone else has sent, so that they are decided now.",
            footer = "  twinbook approve undo-17 --reason 'checked with the customer'")
    static final class Approve extends DecisionCommand {
        Approve() {
            super("approve");
        }
    }

    @Command(
            name = "decline",
            description = "Reject commands that await an approval, your own included.",
            footer = "  twinbook decline undo-17 --reason 'the wrong transfer'")
    static final class Decline extends DecisionCommand {
        Decline() {
            super("decline");
        }
    }

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "Their ids, as 'twinbook approvals' lists them.")
    private List<String> ids = List.of();

    @Option(names = "--set", description = "Their Set (default: the one in which each waits).")
    private @Nullable String set;

    @Option(names = "--reason", description = "Why; it is kept in the log.")
    private @Nullable String reason;

    @Option(names = "--json", description = "Print each reply as a line of JSON.")
    private boolean json;

    @Mixin
    private final Target target = new Target();

    private final String type;

    private DecisionCommand(String type) {
        this.type = type;
    }

    @Override
    public final Integer call() {
        HttpCalls api = target.api();
        Map<String, String> sets = set == null ? setsOf(api) : Map.of();
        String idPrefix = IdPrefix.of(api);
        boolean rejected = false;
        for (String id : ids) {
            ObjectNode command = Json.MAPPER
                    .createObjectNode()
                    .put("id", idPrefix + type + "-" + UUID.randomUUID())
                    .put("type", type)
                    .put("command", id)
                    .put("set", sets.getOrDefault(id, set))
                    .put("reason", reason);
            rejected |= !send(api, id, command);
        }
        return rejected ? Failure.FOUND : 0;
    }

    private Map<String, String> setsOf(HttpCalls api) {
        Set<String> wanted = Set.copyOf(ids);
        Map<String, String> sets = new HashMap<>();
        ApprovalsCommand.waiting(api, null).forEach(approval -> {
            String id = approval.path("command").asText();
            if (wanted.contains(id) && sets.put(id, approval.path("set").asText()) != null) {
                throw Failure.usage("several Sets have a command " + PlainText.printable(id) + " waiting; give --set");
            }
        });
        return sets;
    }

    /** @return false if the decision was rejected, or the command that it approved */
    private boolean send(HttpCalls api, String id, ObjectNode command) {
        ObjectNode reply = (ObjectNode)
                api.postJson("/v1/commands", List.of(command)).orFail().path(0);
        String status = reply.path("status").asText();
        if (status.equals("retry")) {
            throw Failure.unreachable(reply.path("message").asText());
        }
        if (status.equals("accepted")) {
            // A token may be allowed to decide a command but not to read its reply.
            HttpCalls.Answer answer = api.get("/v1/commands/" + HttpCalls.segment(id)
                    + new QueryString().with("set", reply.path("set").asText()));
            if (answer.status() == 200) {
                reply.set("command", answer.orFail());
            }
        }
        out().println(json ? reply.toString() : PlainText.printable(id + ": " + text(reply)));
        boolean failed =
                type.equals("approve") && reply.at("/command/status").asText().equals("rejected");
        return status.equals("accepted") && !failed;
    }

    private String text(JsonNode reply) {
        if (!reply.path("status").asText().equals("accepted")) {
            return "not " + type + "d: " + reply.path("message").asText();
        }
        JsonNode decided = reply.path("command");
        if (type.equals("decline") || decided.isMissingNode()) {
            return type + "d";
        }
        return "approved, and now " + decided.path("status").asText()
                + (decided.has("message") ? ": " + decided.path("message").asText() : "");
    }
}
