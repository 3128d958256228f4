package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "merchants",
        description = "List, add or remove the merchants whose orders may go to any of several Sets.",
        footer = {"  twinbook merchants add shop local local-2", "  twinbook merchants"},
        subcommands = {MerchantsCommand.Add.class, MerchantsCommand.Remove.class})
final class MerchantsCommand extends ShowCommand {
    @Override
    String path() {
        return "/v1/merchants";
    }

    private abstract static class OfOne extends ShowCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The accounts' name, without a Set.")
        private String name = "";

        @Override
        final String path() {
            return "/v1/merchants/" + HttpCalls.segment(name);
        }
    }

    @Command(
            name = "add",
            description = "Declare the accounts of one name in these Sets to be one merchant's, NAME@any.",
            footer = "  twinbook merchants add shop local local-2")
    static final class Add extends OfOne {
        @Parameters(
                index = "1..*",
                arity = "1..*",
                split = ",",
                paramLabel = "SET",
                description = "They replace any that were declared before.")
        private List<String> sets = List.of();

        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            return api.postJson(path(), Map.of("sets", sets));
        }
    }

    @Command(
            name = "remove",
            description = "Take a declaration back. Accounts and orders stay.",
            footer = "  twinbook merchants remove shop")
    static final class Remove extends OfOne {
        @Override
        HttpCalls.Answer ask(HttpCalls api) {
            return api.delete(path());
        }
    }
}
