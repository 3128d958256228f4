package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "routes",
        description = "Show the health of Sets, bank lines, gateways, caches and links, or overrule the policy.",
        footer = {"  twinbook routes", "  twinbook routes set set:local-2 block --reason 'disk change'"},
        subcommands = {RoutesCommand.Overrule.class, RoutesCommand.Decisions.class})
final class RoutesCommand extends ShowCommand {
    @Override
    String path() {
        return "/v1/routes";
    }

    @Command(
            name = "set",
            description = "Block a Set or line in every city, keep it open, or leave it to the policy.",
            footer = "  twinbook routes set line:sandbox:1 block --reason 'the bank is upgrading it'")
    static final class Overrule extends ModeCommand {
        @Parameters(index = "0", paramLabel = "ROUTE", description = "As twinbook routes shows it.")
        private String route = "";

        @Parameters(index = "1", paramLabel = "MODE", description = "One of block, open and auto.")
        private String mode = "";

        @Override
        String path() {
            return "/v1/routes/" + HttpCalls.segment(route);
        }

        @Override
        String mode() {
            return mode;
        }
    }

    @Command(
            name = "decisions",
            description = "List a city's decisions about routes, with their evidence, newest first.",
            footer = "  twinbook routes decisions --route set:local")
    static final class Decisions extends PagedCommand {
        @Option(names = "--route", paramLabel = "ROUTE", description = "List only this route's.")
        private @Nullable String route;

        @Override
        String path() {
            return "/v1/routes/decisions" + paging().with("route", route);
        }
    }
}
