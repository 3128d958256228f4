package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "switches",
        description = "Show what is turned off to keep payments going, or turn it off and on by hand.",
        footer = {"  twinbook switches", "  twinbook switches set reports off --reason 'holiday peak'"},
        subcommands = SwitchesCommand.Flip.class)
final class SwitchesCommand extends ShowCommand {
    @Override
    String path() {
        return "/v1/switches";
    }

    @Command(
            name = "set",
            description = "Set a switch for every node of every city.",
            footer = "  twinbook switches set reports auto")
    static final class Flip extends ModeCommand {
        @Parameters(
                index = "0",
                paramLabel = "FEATURE",
                description = "One of notifications, reports, history and audit.")
        private String feature = "";

        @Parameters(index = "1", paramLabel = "MODE", description = "off, on, or auto: off while a node is overloaded.")
        private String mode = "";

        @Override
        String path() {
            return "/v1/switches/" + HttpCalls.segment(feature);
        }

        @Override
        String mode() {
            return mode;
        }
    }
}
