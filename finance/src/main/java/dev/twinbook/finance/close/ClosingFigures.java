package dev.twinbook.finance.close;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.json.Json;
import java.util.List;

/** The totals that the close of a day or a month records. */
record ClosingFigures(Period period, JsonNode totals, JsonNode settlement) {
    /** @throws UnavailableException if this city's books are behind, or do not balance */
    static ClosingFigures of(Reports reports, Days days, DateBasis by, Progress progress) {
        if (!reports.calendar().awaitLogs(progress)) {
            throw new UnavailableException("this city's logs are behind another city's; see 'twinbook status'");
        }
        Period period = reports.calendar().period(days, by, progress);
        List<SheetRow> totals = reports.totals(Reports.Kind.TRIAL_BALANCE, period);
        if (totals.stream().anyMatch(total -> total.money("balance").signum() != 0)) {
            throw new UnavailableException(
                    "debits and credits differ in the SQL tables; run 'twinbook audit --repair'");
        }
        return new ClosingFigures(period, tree(totals), tree(reports.totals(Reports.Kind.SETTLEMENT, period)));
    }

    static JsonNode tree(Object value) {
        return Json.read(Json.write(value), JsonNode.class);
    }
}
