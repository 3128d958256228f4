package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.rates.Rates;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a report uses the chart of accounts.
 *
 * @param chart null for a report that goes by none
 * @param conversion null to keep the currencies apart
 * @param line the line whose accounts are listed in place of the report's lines
 */
public record ReportOptions(
        @Nullable ChartChoice chart,
        @Nullable Conversion conversion,
        @Nullable LinePage line) {
    public static final ReportOptions NONE = new ReportOptions(null, null, null);

    /** Into one currency. */
    public record Conversion(String currency, Rates rates) {}

    /** Some of the accounts behind a line, in the order of Sets and names. */
    public record LinePage(ChartLine line, long offset, long limit) {}

    ChartChoice requiredChart() {
        return Objects.requireNonNull(chart, "this report needs a chart");
    }
}
