package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
        name = "close",
        description = "Record what was booked on a day, or lock the books up to a month's end and record its totals.",
        footer = "  twinbook close --day 2026-01-31")
final class CloseCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--day", paramLabel = "DATE", description = "A day that has ended, such as 2026-01-31.")
    private @Nullable String day;

    @Option(
            names = "--month",
            paramLabel = "MONTH",
            description =
                    "A month that has ended, such as 2026-01. Nothing can be dated in it or before it afterwards.")
    private @Nullable String month;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The day's time zone (default: the configured one, else UTC).")
    private @Nullable String zone;

    @Option(names = "--list", description = "List the closed days and months instead.")
    private boolean list;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        if ((list ? 1 : 0) + (day == null ? 0 : 1) + (month == null ? 0 : 1) != 1) {
            throw Failure.usage("give one of --day, --month and --list");
        }
        String job = list
                ? "closes"
                : "close"
                        + new QueryString()
                                .with("day", day)
                                .with("month", month)
                                .with("zone", zone);
        JsonNode result = EachNode.onAny(target, job, out(), err());
        if (json) {
            out().println(result);
        } else if (list) {
            result.path("closes")
                    .forEach(close -> ((ObjectNode) close).retain("day", "zone", "closed_at", "by", "open_breaks"));
            result.path("months").forEach(close -> ((ObjectNode) close).retain("month", "zone", "closed_at", "by"));
            ((ObjectNode) result)
                    .properties()
                    .removeIf(closes -> closes.getValue().isEmpty());
            out().println(result.isEmpty() ? "No day or month is closed." : PlainText.of(result));
        } else {
            out().println(PlainText.of(
                    MajorUnits.of(((ObjectNode) result).without(List.of("start", "breaks", "chart")))));
        }
        return 0;
    }
}
