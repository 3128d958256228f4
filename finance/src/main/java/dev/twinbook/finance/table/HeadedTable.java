package dev.twinbook.finance.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A table whose row of headings has been found.
 *
 * @param titles the rows above the headings
 */
public record HeadedTable(Table table, TableHeader header, List<TableRow> titles) {
    private static final int MAX_TITLE_ROWS = 100;

    /**
     * @param readings the ways in which the file may be a table, of which the first with known headings counts
     * @param refusal says why the row that looks most like headings, which it gets in quotes, will not do
     */
    public static HeadedTable find(
            List<Table> readings, CurrencyNames currencies, Predicate<TableHeader> known, UnaryOperator<String> refusal)
            throws IOException {
        List<TableRow> seen = new ArrayList<>();
        BadFileException fault = null;
        for (Table table : readings) {
            List<TableRow> titles = new ArrayList<>();
            List<TableHeader> found = new ArrayList<>();
            try {
                table.forEach(row -> {
                    TableHeader candidate = new TableHeader(row, currencies);
                    if (known.test(candidate)) {
                        found.add(candidate);
                        return false;
                    }
                    titles.add(row);
                    return titles.size() <= MAX_TITLE_ROWS;
                });
            } catch (BadFileException e) {
                // The wrong separator makes good quotes look misplaced.
                fault = fault == null && table.equals(readings.get(0)) ? e : fault;
            }
            if (!found.isEmpty()) {
                return new HeadedTable(table, found.get(0), titles);
            }
            seen.addAll(titles);
        }
        if (fault != null && seen.size() < 2) {
            throw fault;
        }
        TableRow likeliest =
                seen.stream().max(Comparator.comparingInt(TableRow::size)).orElse(TableRow.ofText(1, List.of()));
        String headings = String.join(", ", likeliest.filled()).replace(SourceText.UNDECODABLE, '?');
        throw likeliest.fault(refusal.apply(BadFileException.quote(headings)));
    }

    /** Gives each row below the headings, until the receiver returns false. */
    public void forEachRow(Predicate<TableRow> receiver) throws IOException {
        table.forEach(row -> {
            if (row.line() <= header.line() || header.isRepeatedBy(row)) {
                return true;
            }
            requireDecoded(row);
            return receiver.test(row);
        });
    }

    private void requireDecoded(TableRow row) {
        for (String cell : row.cells()) {
            if (cell.indexOf(SourceText.UNDECODABLE) >= 0 && table instanceof CsvTable csv) {
                throw row.fault("the text is not " + csv.text().charset()
                        + "; name its encoding with --encoding, such as GB18030 or windows-1252");
            }
        }
    }
}
