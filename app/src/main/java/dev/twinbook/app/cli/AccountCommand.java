package dev.twinbook.app.cli;

import dev.twinbook.app.client.Api;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "account", description = "Show an account's balance.", footer = "  twinbook account alice --json")
final class AccountCommand extends LookCommand {
    @Parameters(paramLabel = "ID", description = "The account, as name or name@set.")
    private String id = "";

    @Mixin
    private final ReadOptions read = new ReadOptions();

    @Override
    String path() {
        return "/v1/accounts/" + Api.segment(id) + read.query();
    }
}
