package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "account", description = "Show an account's balance.", footer = "  twinbook account alice --json")
final class AccountCommand extends ShowCommand {
    @Parameters(paramLabel = "ID", description = "The account, as name or name@set.")
    private String id = "";

    @Mixin
    private final ReadOptions read = new ReadOptions();

    @Override
    String path() {
        return "/v1/accounts/" + HttpCalls.segment(id) + read.query();
    }
}
