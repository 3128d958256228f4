package dev.twinbook.app.cli;

import dev.twinbook.app.client.Api;
import dev.twinbook.app.client.Query;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "endpoints",
        description = "List, add or remove the URLs at which merchants are notified.",
        footer = {"  twinbook endpoints add shop https://shop.example/hooks", "  twinbook endpoints --payee shop"},
        subcommands = {EndpointsCommand.Add.class, EndpointsCommand.Remove.class})
final class EndpointsCommand extends LookCommand {
    @Option(names = "--payee", paramLabel = "ID", description = "List only this account's.")
    private @Nullable String payee;

    @Override
    String path() {
        return "/v1/endpoints" + new Query().with("payee", payee);
    }

    @Command(
            name = "add",
            description = "Add an endpoint, and show its secret this once.",
            footer = "  twinbook endpoints add shop https://shop.example/hooks")
    static final class Add extends LookCommand {
        @Parameters(
                index = "0",
                paramLabel = "PAYEE",
                description = "The account whose orders and payouts it is told of.")
        private String payee = "";

        @Parameters(index = "1", paramLabel = "URL", description = "Where to send them.")
        private String url = "";

        @Override
        String path() {
            return "/v1/endpoints";
        }

        @Override
        Api.Answer ask(Api api) {
            return api.postJson(path(), Map.of("payee", payee, "url", url));
        }
    }

    @Command(
            name = "remove",
            description = "Remove an endpoint, with all that it is still owed.",
            footer = "  twinbook endpoints remove ep_0123456789abcdef")
    static final class Remove extends LookCommand {
        @Parameters(paramLabel = "ENDPOINT", description = "The endpoint's id.")
        private String id = "";

        @Override
        String path() {
            return "/v1/endpoints/" + Api.segment(id);
        }

        @Override
        Api.Answer ask(Api api) {
            return api.delete(path());
        }
    }
}
