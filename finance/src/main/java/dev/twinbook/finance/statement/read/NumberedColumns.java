package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.Dates;
import dev.twinbook.finance.table.HeadedTable;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.Table;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a table whose profile gives its columns by number. The numbers, from 1, then serve as its headings. */
final class NumberedColumns {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,3}");
    private static final Pattern NUMBERS = Pattern.compile("none|\\d{1,3}( *\\+ *\\d{1,3})*+");
    private static final int FIRST_ROWS = 101;

    private final int date;
    private final List<Integer> amounts;

    private NumberedColumns(StatementProfile profile) {
        date = columns(profile, "date").get(0);
        amounts = columns(profile, "amount", "money_in", "money_out");
    }

    static boolean areIn(StatementProfile profile) {
        return !columns(profile, "date").isEmpty()
                && profile.columns().values().stream().allMatch(NUMBERS.asMatchPredicate());
    }

    private static List<Integer> columns(StatementProfile profile, String... names) {
        return Stream.of(names)
                .map(name -> profile.columns().getOrDefault(name, ""))
                .filter(NUMBER.asMatchPredicate())
                .map(number -> Integer.parseInt(number) - 1)
                .toList();
    }

    /** The first reading in which a row has a date and an amount where the profile says. */
    static HeadedTable find(List<Table> readings, StatementProfile profile, CurrencyNames currencies)
            throws IOException {
        NumberedColumns numbered = new NumberedColumns(profile);
        BadFileException fault = null;
        for (Table table : readings) {
            List<TableRow> rows = new ArrayList<>();
            try {
                table.forEach(row -> rows.add(row) && rows.size() < FIRST_ROWS);
            } catch (BadFileException e) {
                // The wrong separator makes good quotes look misplaced.
                fault = table.equals(readings.get(0)) ? e : fault;
            }
            List<TableRow> entries = rows.stream().filter(numbered::isEntry).toList();
            if (!entries.isEmpty()) {
                List<TableRow> titles =
                        rows.stream().takeWhile(numbered::isTitle).toList();
                int line = titles.isEmpty() ? 0 : titles.get(titles.size() - 1).line();
                List<String> headings = IntStream.rangeClosed(1, usualWidth(entries))
                        .mapToObj(Integer::toString)
                        .toList();
                return new HeadedTable(table, new TableHeader(TableRow.ofText(line, headings), currencies), titles);
            }
        }
        throw fault != null
                ? fault
                : new BadFileException(
                        1,
                        "no row has a date in column " + (numbered.date + 1)
                                + " and an amount where the profile says; columns are numbered from 1");
    }

    private boolean isEntry(TableRow row) {
        return hasAmount(row) && new Dates(null).find(row.dateText(date), row.line()) != null;
    }

    /** A damaged first entry must be refused, and not passed over as a title. */
    private boolean isTitle(TableRow row) {
        String day = row.text(date);
        return (day.isEmpty() || !Character.isDigit(day.charAt(0)))
                && !(hasAmount(row)
                        && (HeadingKeys.hasDigit(day) || row.filled().size() > 2));
    }

    private boolean hasAmount(TableRow row) {
        return amounts.stream().anyMatch(column -> HeadingKeys.hasDigit(row.text(column)));
    }

    /** A row with more cells than most has a stray separator. A workbook has none, but leaves out empty cells. */
    private static int usualWidth(List<TableRow> entries) {
        List<Integer> widths = entries.stream().map(TableRow::size).sorted().toList();
        return entries.get(0).numbers().isEmpty()
                ? Collections.max(widths, Comparator.comparingInt(width -> Collections.frequency(widths, width)))
                : Collections.max(widths);
    }
}
