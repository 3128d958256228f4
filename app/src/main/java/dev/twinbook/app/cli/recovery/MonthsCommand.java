package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.client.QueryString;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "months",
        description = "List the months of a city's SQL tables, drop old ones, or rebuild them from the log.",
        footer = {"  twinbook months", "  twinbook months drop --before 2026-01"},
        subcommands = {MonthsCommand.DropMonths.class, MonthsCommand.RebuildMonths.class})
final class MonthsCommand extends MonthsJob {
    @Override
    String job() {
        return "months";
    }

    @Command(
            name = "drop",
            description = "Drop the rows of old months. The log keeps their events.",
            footer = "  twinbook months drop --before 2026-01")
    static final class DropMonths extends MonthsJob {
        @Option(names = "--before", required = true, paramLabel = "MONTH", description = "The first month to keep.")
        private String before = "";

        @Override
        String job() {
            return "months/drop" + new QueryString().with("before", before);
        }
    }

    @Command(
            name = "rebuild",
            description = "Bring dropped months back from the log, while payments go on.",
            footer = "  twinbook months rebuild --from 2025-07")
    static final class RebuildMonths extends MonthsJob {
        @Option(names = "--from", required = true, paramLabel = "MONTH", description = "The first month to bring back.")
        private String from = "";

        @Override
        String job() {
            return "months/rebuild" + new QueryString().with("from", from);
        }
    }
}
