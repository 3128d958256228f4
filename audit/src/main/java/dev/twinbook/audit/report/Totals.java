package dev.twinbook.audit.report;

import dev.twinbook.audit.report.sheet.Row;
import dev.twinbook.audit.report.sheet.Sheet;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;

/** The sums of rows, for each currency apart. */
final class Totals {
    private final Reading reading;
    private final SortedMap<String, Row> sums = new TreeMap<>();

    Totals(Reading reading) {
        this.reading = reading;
    }

    void add(Row row) {
        sums.computeIfAbsent(
                        row.currency(),
                        currency ->
                                reading.row(currency).with("account", "total").withCurrency())
                .add(row);
    }

    /** Only for programs, where the table has no columns for them. */
    void stateIn(Sheet sheet) {
        sheet.fact("totals", rows().stream().map(Row::withoutAccount).toList());
    }

    Collection<Row> rows() {
        return sums.values();
    }
}
