package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "settle",
        description = "Pay each merchant what it was owed at the end of a day, once.",
        footer = "  twinbook settle --day 2026-01-31 --dry-run")
final class SettleCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--day", required = true, paramLabel = "DATE", description = "Such as 2026-01-31.")
    private String day = "";

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The day's time zone (default: the configured one, else UTC).")
    private @Nullable String zone;

    @Option(names = "--account", paramLabel = "ID", description = "Only this merchant.")
    private @Nullable String account;

    @Option(names = "--dry-run", description = "Show what would be paid, and change nothing.")
    private boolean dryRun;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        QueryString query = new QueryString()
                .with("day", day)
                .with("zone", zone)
                .with("account", account)
                .with("dry_run", dryRun);
        JsonNode result = EachNode.onAny(target, "settle" + query, out(), err());
        if (json) {
            out().println(result);
        } else if (result.path("merchants").isEmpty()) {
            out().println("No merchant has a destination; give each one with 'twinbook payout-to'.");
        } else {
            out().println(PlainText.of(MajorUnits.of(result)));
        }
        List<String> outcomes = result.findValuesAsText("outcome");
        if (outcomes.contains("unreachable")) {
            throw Failure.unreachable("some merchants' Sets did not answer; it is safe to run this again");
        }
        return outcomes.contains("refused") ? Failure.FOUND : 0;
    }
}
