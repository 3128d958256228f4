package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a table's headings, tells its kind from them, and reads the rows below. */
final class TableReader {
    private static final int MAX_TITLE_ROWS = 100;

    private final Table table;
    private final Conventions conventions;
    private final List<TableRow> titles = new ArrayList<>();
    private @Nullable TableHeader header;
    private TableLayout.@Nullable Factory kind;

    private TableReader(Table table, StatementProfile profile, CurrencyNames currencies) {
        this.table = table;
        this.conventions = new Conventions(profile, currencies);
    }

    /** @param readings the ways in which the file may be a table, of which the first with known headings counts */
    static TableReader find(List<Table> readings, StatementProfile profile, CurrencyNames currencies)
            throws IOException {
        List<TableRow> seen = new ArrayList<>();
        StatementException fault = null;
        for (Table table : readings) {
            TableReader reader = new TableReader(table, profile, currencies);
            try {
                table.forEach(reader::searchOn);
            } catch (StatementException e) {
                // The wrong separator makes good quotes look misplaced.
                fault = fault == null && table.equals(readings.get(0)) ? e : fault;
            }
            if (reader.kind != null) {
                return reader;
            }
            seen.addAll(reader.titles);
        }
        throw fault != null && seen.size() < 2 ? fault : unknown(seen, profile);
    }

    private boolean searchOn(TableRow row) {
        TableHeader candidate = new TableHeader(row, conventions.currencies());
        if (WeChatBill.recognises(candidate)) {
            kind = WeChatBill::new;
        } else if (AlipayBill.recognises(candidate)) {
            kind = AlipayBill::new;
        } else if (StripeReport.recognises(candidate)
                && conventions.profile().columns().isEmpty()) {
            kind = StripeReport::new;
        } else if (BankColumn.recognises(candidate, conventions.profile())) {
            kind = BankTable::new;
        } else {
            titles.add(row);
            return titles.size() <= MAX_TITLE_ROWS;
        }
        header = candidate;
        return false;
    }

    private static StatementException unknown(List<TableRow> seen, StatementProfile profile) {
        TableRow likeliest =
                seen.stream().max(Comparator.comparingInt(TableRow::size)).orElse(TableRow.ofText(1, List.of()));
        String headings = String.join(", ", likeliest.filled()).replace(SourceText.UNDECODABLE, '?');
        String remedy = profile.columns().isEmpty()
                ? "name the columns with --profile, or another --encoding"
                : "the profile names " + profile.columns().values();
        return likeliest.fault("it is no known kind of statement, and " + StatementException.quote(headings)
                + " has no known headings for a date and an amount; " + remedy);
    }

    Statement read() throws IOException {
        TableHeader headings = Objects.requireNonNull(header);
        // Each convention is learnt once at most, which bounds the passes.
        while (true) {
            TableLayout layout = Objects.requireNonNull(kind).begin(headings, titles, conventions);
            boolean[] again = {false};
            table.forEach(row -> {
                if (row.line() > headings.line() && !headings.isRepeatedBy(row)) {
                    requireDecoded(row);
                    layout.read(row);
                    again[0] = conventions.learnt();
                }
                return !again[0];
            });
            if (!again[0]) {
                Statement statement = layout.finish();
                if (!conventions.learnt()) {
                    conventions.requireSettled();
                    return statement;
                }
            }
        }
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
