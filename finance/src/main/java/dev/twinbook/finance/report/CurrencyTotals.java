package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetRow;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;

/** The sums of rows, for each currency apart. */
final class CurrencyTotals {
    private final ReportSource reading;
    private final SortedMap<String, SheetRow> sums = new TreeMap<>();

    CurrencyTotals(ReportSource reading) {
        this.reading = reading;
    }

    void add(SheetRow row) {
        sums.computeIfAbsent(
                        row.currency(),
                        currency ->
                                reading.row(currency).with("account", "total").withCurrency())
                .add(row);
    }

    /** Only for programs, where the table has no columns for them. */
    void stateIn(Sheet sheet) {
        sheet.fact("totals", rows().stream().map(SheetRow::withoutAccount).toList());
    }

    Collection<SheetRow> rows() {
        return sums.values();
    }
}
