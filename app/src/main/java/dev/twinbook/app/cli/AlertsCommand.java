package dev.twinbook.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "alerts",
        description = "List the risk rules' alerts, newest first.",
        footer = "  twinbook alerts --account alice")
final class AlertsCommand extends PagedCommand {
    @Option(names = "--account", paramLabel = "ID", description = "Only this account's.")
    private @Nullable String account;

    @Option(names = "--rule", paramLabel = "NAME", description = "Only this rule's.")
    private @Nullable String rule;

    @Override
    String path() {
        return "/v1/alerts" + paging().with("account", account).with("rule", rule);
    }
}
