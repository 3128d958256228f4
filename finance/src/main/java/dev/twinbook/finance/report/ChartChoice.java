package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.Chart;
import dev.twinbook.finance.report.sheet.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * The chart that a report goes by.
 *
 * @param month the closed month that recorded it; null for the current chart
 */
public record ChartChoice(Chart chart, @Nullable String month) {
    /** The month, or {@code current}. */
    public String title() {
        return month == null ? "current" : month;
    }

    void stateIn(Sheet sheet) {
        sheet.fact("chart", title());
        if (month != null) {
            sheet.remark("By the chart that was recorded when " + month + " was closed.");
        }
    }
}
