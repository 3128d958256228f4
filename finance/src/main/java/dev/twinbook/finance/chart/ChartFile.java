package dev.twinbook.finance.chart;

import static dev.twinbook.finance.table.BadFileException.quote;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import dev.twinbook.ledger.command.TextChecks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads a chart of accounts from a table. */
public final class ChartFile implements Consumer<TableRow> {
    public static final TableFile.Headings HEADINGS = new TableFile.Headings(
            "chart of accounts",
            "prefix, code, name and type",
            header -> header.has("prefix") && header.has("code") && header.has("name") && header.has("type"));

    private static final int MAX_ROWS = 5_000;
    private static final int MAX_CHARS = 200;
    private static final Pattern NUMBER = Pattern.compile("^(\\d+)(\\.\\d+)?$");
    private static final Pattern SET_PART = Pattern.compile("@[^@\\s*]*$");
    private static final Map<String, String> TYPES = HeadingKeys.table(
            "ASSET", "asset assets",
            "LIABILITY", "liability liabilities",
            "EQUITY", "equity",
            "INCOME", "income revenue revenues",
            "EXPENSE", "expense expenses");

    private record FirstUse(int fileLine, ChartLine line) {}

    private final TableHeader header;
    private final List<ChartRow> rows = new ArrayList<>();
    private final Map<String, Integer> fileLinesByPrefix = new HashMap<>();
    private final Map<String, FirstUse> codes = new HashMap<>();

    private ChartFile(TableHeader header) {
        this.header = header;
    }

    /** @throws BadFileException at the first bad row */
    public static List<ChartRow> read(TableFile file) throws IOException {
        List<ChartRow> rows = file.readRows(() -> new ChartFile(file.header())).rows;
        if (rows.isEmpty()) {
            throw new BadFileException(file.header().line(), "there is no row below the headings");
        }
        return withoutSpreadsheetDecimals(rows);
    }

    /** A spreadsheet may save the code 1000 as 1000.0. It then does so with every code that is a number. */
    private static List<ChartRow> withoutSpreadsheetDecimals(List<ChartRow> rows) {
        if (rows.stream()
                .map(ChartRow::code)
                .anyMatch(code -> NUMBER.matcher(code).matches() && !code.endsWith(".0"))) {
            return rows;
        }
        return rows.stream()
                .map(row -> new ChartRow(
                        row.prefix(), NUMBER.matcher(row.code()).replaceFirst("$1"), row.name(), row.type()))
                .toList();
    }

    @Override
    public void accept(TableRow row) {
        header.requireNoExtraCells(row);
        if (rows.size() == MAX_ROWS) {
            throw row.fault("a chart may have at most " + MAX_ROWS + " rows");
        }
        ChartRow read = new ChartRow(cell(row, "prefix"), cell(row, "code"), cell(row, "name"), type(row));
        checkPrefix(row, read.prefix());
        checkLine(row, read.line());
        rows.add(read);
    }

    private String cell(TableRow row, String heading) {
        int column = header.require(heading);
        String text = heading.equals("code") ? row.id(column) : row.text(column);
        if (text.isEmpty()) {
            throw row.fault("the " + heading + " is missing");
        }
        if (text.length() > MAX_CHARS) {
            throw row.fault("the " + heading + " is longer than " + MAX_CHARS + " characters");
        }
        return text;
    }

    private AccountType type(TableRow row) {
        String written = cell(row, "type");
        String type = TYPES.get(HeadingKeys.key(written));
        if (type == null) {
            throw row.fault("the type " + quote(written) + " is none of asset, liability, equity, income and expense");
        }
        return AccountType.valueOf(type);
    }

    private void checkPrefix(TableRow row, String prefix) {
        if (!TextChecks.isName(SET_PART.matcher(prefix).replaceFirst(""))) {
            throw row.fault("no account can start with the prefix " + quote(prefix)
                    + "; a prefix is the start of name@set, with no wildcard or space");
        }
        Integer earlier = fileLinesByPrefix.putIfAbsent(prefix, row.line());
        if (earlier != null) {
            throw row.fault("the prefix " + quote(prefix) + " is also on line " + earlier);
        }
    }

    private void checkLine(TableRow row, ChartLine line) {
        if (ChartLine.isReserved(line.code())) {
            throw row.fault("the code " + quote(line.code()) + " is kept for a line that reports add; choose another");
        }
        FirstUse first = codes.putIfAbsent(line.code(), new FirstUse(row.line(), line));
        if (first != null && !first.line().equals(line)) {
            throw row.fault("the code %s is %s, of the type %s, on line %s; a code has one name and one type"
                    .formatted(
                            quote(line.code()),
                            quote(first.line().name()),
                            first.line().type().name().toLowerCase(Locale.ROOT),
                            first.fileLine()));
        }
    }
}
