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
        description = "Record a day's totals, log hashes and open breaks. Its reports never change afterwards.",
        footer = "  twinbook close --day 2026-01-31")
public final class CloseCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--day", paramLabel = "DATE", description = "A day that has ended, such as 2026-01-31.")
    private @Nullable String day;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The day's time zone (default: the configured one, else UTC).")
    private @Nullable String zone;

    @Option(names = "--list", description = "List the closed days instead.")
    private boolean list;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        if (list == (day != null)) {
            throw Failure.usage("give either --day or --list");
        }
        String job =
                list ? "closes" : "close" + new QueryString().with("day", day).with("zone", zone);
        JsonNode result = EachNode.onAny(target, job, out(), err());
        if (json) {
            out().println(result);
        } else if (list) {
            result.path("closes")
                    .forEach(close -> ((ObjectNode) close).retain("day", "zone", "closed_at", "by", "open_breaks"));
            out().println(result.path("closes").isEmpty() ? "No day is closed." : PlainText.of(result));
        } else {
            out().println(PlainText.of(MajorUnits.of(((ObjectNode) result).without(List.of("start", "breaks")))));
        }
        return 0;
    }
}
