package dev.twinbook.app.cli.finance;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.QueryString;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a report uses the chart of accounts and exchange rates. */
final class ChartOptions {
    @Option(names = "--by-chart", description = "Sum a trial balance by the chart of accounts.")
    private boolean byChart;

    @Option(names = "--current-chart", description = "Use today's chart, also for a closed month.")
    private boolean currentChart;

    @Option(names = "--line", paramLabel = "CODE", description = "List the accounts behind this line instead.")
    private @Nullable String line;

    @Option(
            names = "--in",
            paramLabel = "CURRENCY",
            description = "Give a balance sheet or an income statement in this currency.")
    private @Nullable String currency;

    @Option(
            names = "--rates",
            paramLabel = "FILE",
            description = "With --in: the ECB's history CSV, or a table of date, from, to and rate.")
    private @Nullable Path rates;

    @Option(
            names = "--date-order",
            paramLabel = "dmy|mdy|ymd",
            description = "How to read a rate's date like 01/02/2026.")
    private @Nullable String dateOrder;

    @Option(names = "--decimal-mark", paramLabel = "point|comma", description = "How to read a rate like 1,234.")
    private @Nullable String decimalMark;

    @Mixin
    private final UploadOptions upload = new UploadOptions();

    /** @return the rates file, if there is one */
    byte @Nullable [] addTo(QueryString query) {
        if ((currency == null) != (rates == null)) {
            throw Failure.usage("give --in and --rates together");
        }
        query.with("by_chart", byChart ? true : null)
                .with("current_chart", currentChart ? true : null)
                .with("line", line)
                .with("in", currency)
                .with("date_order", dateOrder)
                .with("decimal_mark", decimalMark);
        return rates == null ? null : upload.read(rates, query);
    }
}
