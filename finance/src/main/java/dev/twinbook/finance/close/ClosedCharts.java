package dev.twinbook.finance.close;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.chart.Chart;
import dev.twinbook.finance.chart.ChartStore;
import dev.twinbook.finance.report.ChartChoice;
import dev.twinbook.schemas.json.Json;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the chart of a report, so that a new chart does not change the reports of closed months. */
public record ClosedCharts(ChartStore store) {
    /** What the close of a month records; empty if no chart was set. */
    public Optional<JsonNode> toRecord() {
        return store.find().map(ClosingFigures::tree);
    }

    public ChartChoice current() {
        return new ChartChoice(store.find().orElse(Chart.DEFAULT), null);
    }

    /**
     * The chart of the first closed month that has one, and that does not end before the day; else the current one.
     *
     * @param lastDay a report's; null for the present
     */
    public ChartChoice of(@Nullable LocalDate lastDay) {
        if (lastDay != null) {
            store.view().refresh();
            for (ClosedMonth closed : store.view().list(MonthCloser.KEY, ClosedMonth.class)) {
                if (closed.chart() != null
                        && !closed.chart().isNull()
                        && !YearMonth.parse(closed.month()).atEndOfMonth().isBefore(lastDay)) {
                    return new ChartChoice(Json.MAPPER.convertValue(closed.chart(), Chart.class), closed.month());
                }
            }
        }
        return current();
    }
}
