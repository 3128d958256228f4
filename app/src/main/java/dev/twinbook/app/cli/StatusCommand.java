package dev.twinbook.app.cli;

import picocli.CommandLine.Command;

@Command(name = "status", description = "Show each Set and how far its copies have come.", footer = "  twinbook status")
final class StatusCommand extends LookCommand {
    @Override
    String path() {
        return "/v1/status";
    }
}
