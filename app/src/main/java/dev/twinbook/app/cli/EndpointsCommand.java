package dev.twinbook.app.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
import dev.twinbook.saga.notify.SecretState;
import dev.twinbook.schemas.EnumNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "endpoints",
        description = "List, add or remove the URLs at which merchants are notified, or rotate their secrets.",
        footer = {"  twinbook endpoints add shop https://shop.example/hooks", "  twinbook endpoints --payee shop"},
        subcommands = {EndpointsCommand.Add.class, EndpointsCommand.Rotate.class, EndpointsCommand.Remove.class})
final class EndpointsCommand extends ShowCommand {
    @Option(names = "--payee", paramLabel = "ID", description = "List only this account's.")
    private @Nullable String payee;

    @Override
    String path() {
        return "/v1/endpoints" + new QueryString().with("payee", payee);
    }

    @Command(
            name = "add",
            description = "Add an endpoint, and show its secret this once.",
            footer = {
                "  twinbook endpoints add shop https://shop.example/hooks",
                "  twinbook endpoints add --prefix seller: https://market.example/hooks"
            })
    static final class Add extends ShowCommand {
        @Parameters(
                arity = "1..2",
                paramLabel = "[PAYEE] URL",
                hideParamSyntax = true,
                description = "The account whose orders and payouts it is told of, and where to send them.")
        private List<String> words = List.of();

        @Option(
                names = "--prefix",
                paramLabel = "TEXT",
                description =
                        "In place of PAYEE: every account whose name starts so, with its transfers too. End it in @SET for one Set.")
        private @Nullable String prefix;

        @Option(names = "--max-in-flight", paramLabel = "N", description = "The most calls at once (default: 1000).")
        private @Nullable Integer maxInFlight;

        @Override
        String path() {
            return "/v1/endpoints";
        }

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            if (words.size() != (prefix == null ? 2 : 1)) {
                throw Failure.usage("give either a payee or --prefix, and then the URL");
            }
            Map<String, Object> wanted =
                    new HashMap<>(prefix == null ? Map.of("payee", words.get(0)) : Map.of("prefix", prefix));
            wanted.put("url", words.get(words.size() - 1));
            if (maxInFlight != null) {
                wanted.put("max_in_flight", maxInFlight);
            }
            return api.postJson(path(), wanted);
        }
    }

    @Command(
            name = "rotate",
            description = "Give endpoints new secrets, and show each this once.",
            footer = {
                "  twinbook endpoints rotate ep_0123456789abcdef",
                "  twinbook endpoints rotate --state unencrypted --json > new-secrets.jsonl"
            })
    static final class Rotate extends Subcommand {
        @Mixin
        private final Target target = new Target();

        @Parameters(arity = "0..1", paramLabel = "ENDPOINT", description = "The endpoint's id.")
        private @Nullable String id;

        @Option(
                names = "--state",
                paramLabel = "STATE",
                description = "Every endpoint whose secret is unencrypted, key_missing or encrypted.")
        private @Nullable SecretState state;

        @Option(
                names = "--overlap",
                paramLabel = "DURATION",
                description = "How long the old secret signs too (default: P7D).")
        private @Nullable String overlap;

        @Option(names = "--json", description = "Print a line of JSON for each endpoint.")
        private boolean json;

        @Override
        public Integer call() {
            if ((id == null) == (state == null)) {
                throw Failure.usage("give either an endpoint's id or --state");
            }
            HttpCalls api = target.api();
            List<String> ids = id != null ? List.of(id) : idsInState(api);
            for (String each : ids) {
                String path = "/v1/endpoints/" + HttpCalls.segment(each) + "/rotate"
                        + new QueryString().with("overlap", overlap);
                JsonNode rotated = api.post(path, new byte[0]).orFail();
                out().println(json ? rotated.toString() : PlainText.of(rotated) + "\n");
                // This also flushes, so a later failure loses no secret.
                if (out().checkError()) {
                    throw Failure.usage("cannot print the new secret of " + each + "; rotate it again");
                }
            }
            err().println("Secrets rotated: " + ids.size() + ".");
            return 0;
        }

        private List<String> idsInState(HttpCalls api) {
            String wanted = EnumNames.of(requireNonNull(state));
            return api.get("/v1/endpoints")
                    .orFail()
                    .path("endpoints")
                    .valueStream()
                    .filter(endpoint -> endpoint.path("secret_state").asText().equals(wanted))
                    .map(endpoint -> endpoint.path("id").asText())
                    .toList();
        }
    }

    @Command(
            name = "remove",
            description = "Remove an endpoint, with all that it is still owed.",
            footer = "  twinbook endpoints remove ep_0123456789abcdef")
    static final class Remove extends ShowCommand {
        @Parameters(paramLabel = "ENDPOINT", description = "The endpoint's id.")
        private String id = "";

        @Override
        String path() {
            return "/v1/endpoints/" + HttpCalls.segment(id);
        }

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            return api.delete(path());
        }
    }
}
