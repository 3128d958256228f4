package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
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

    @Option(names = "--payments", paramLabel = "ALERT", description = "List the payments that fired this alert.")
    private @Nullable String alert;

    @Override
    String path() {
        if (alert != null) {
            if (account != null || rule != null) {
                throw Failure.usage("--payments takes neither --account nor --rule");
            }
            return "/v1/alerts/" + HttpCalls.segment(alert) + "/payments" + paging();
        }
        return "/v1/alerts" + paging().with("account", account).with("rule", rule);
    }
}
