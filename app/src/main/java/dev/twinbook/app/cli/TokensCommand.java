package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.gateway.access.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tokens",
        description = "List, create, revoke or reinstate tokens.",
        footer = {"  twinbook tokens create shop --scopes read,write --prefixes shop.", "  twinbook tokens"},
        subcommands = {TokensCommand.Create.class, TokensCommand.Revoke.class, TokensCommand.Reinstate.class})
final class TokensCommand extends ShowCommand {
    private static final String PATH = "/v1/tokens";

    @Override
    String path() {
        return PATH;
    }

    @Command(
            name = "create",
            description = "Create a token that is valid in all cities, and show its secret this once.",
            footer = "  twinbook tokens create shop --scopes read,write --prefixes shop.")
    static final class Create extends ShowCommand {
        @Parameters(paramLabel = "NAME", description = "Recorded in the events that it causes.")
        private String name = "";

        @Option(
                names = {"--scopes", "--scope"},
                required = true,
                split = ",",
                paramLabel = "SCOPE",
                description = "Some of " + Scope.NAMES + ".")
        private List<String> scopes = List.of();

        // Picocli's own splitting would read a lone comma as no prefix, which means every name.
        @Option(
                names = {"--prefixes", "--prefix"},
                paramLabel = "PREFIX[,PREFIX...]",
                description =
                        "What its accounts, command ids, orders and holds must start with (default: anything). Each ends in . : - _ or @.")
        private List<String> prefixes = List.of();

        @Option(
                names = "--shared-names",
                description =
                        "Let it use any command id, and any name for an order or hold. They can then clash with other tokens'.")
        private boolean sharedNames;

        @Option(
                names = "--expires",
                paramLabel = "DURATION",
                description = "How long it works, such as P90D (default: until it is revoked).")
        private @Nullable String expires;

        @Override
        String path() {
            return PATH;
        }

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            List<String> each = prefixes.stream()
                    .flatMap(given -> Stream.of(given.split(",", -1)))
                    .toList();
            Map<String, Object> wanted = new HashMap<>(
                    Map.of("name", name, "scopes", scopes, "prefixes", each, "shared_names", sharedNames));
            if (expires != null) {
                wanted.put("expires", expires);
            }
            return api.postJson(path(), wanted);
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke a token in all cities, for good.",
            footer = "  twinbook tokens revoke shop")
    static final class Revoke extends ShowCommand {
        @Parameters(paramLabel = "NAME", description = "The token's name.")
        private String name = "";

        @Override
        String path() {
            return PATH + "/" + HttpCalls.segment(name);
        }

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            return api.delete(path());
        }
    }

    @Command(
            name = "reinstate",
            description = "Let a token that a restore has suspended work again, with the secret that it had.",
            footer = "  twinbook tokens reinstate shop")
    static final class Reinstate extends ShowCommand {
        @Parameters(paramLabel = "NAME", description = "The token's name.")
        private String name = "";

        @Override
        String path() {
            return PATH + "/" + HttpCalls.segment(name) + "/reinstate";
        }

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            return api.post(path(), new byte[0]);
        }
    }
}
