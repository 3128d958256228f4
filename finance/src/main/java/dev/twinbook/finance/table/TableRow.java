package dev.twinbook.finance.table;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A row of a table. A column that it lacks, such as -1, is empty.
 *
 * @param numbers the cells that a workbook stores as numbers, which have a decimal point and no grouping
 * @param epoch day 0 of a workbook's dates
 */
public record TableRow(int line, List<String> cells, BitSet numbers, LocalDate epoch) {
    private static final BitSet NO_NUMBERS = new BitSet();
    private static final Pattern ROUNDED_ID =
            Pattern.compile("\\d([.,]\\d+E\\+?|E\\+)\\d\\d?", Pattern.CASE_INSENSITIVE);
    private static final Pattern WHOLE_WITH_DECIMAL = Pattern.compile("\\d+\\.0");
    private static final Pattern TOTAL = Pattern.compile(
            "(?i)[#*= ]*((grand|sub|page|daily|net)?[- ]?totals?|sum|summe|gesamt|turnover)\\b.*|.{0,8}(合计|总计|小计|累计|总额|总金额|合計).*",
            Pattern.DOTALL);
    private static final int LAST_DAY_NUMBER = 100_000;

    public static TableRow ofText(int line, List<String> cells) {
        return new TableRow(line, cells, NO_NUMBERS, LocalDate.EPOCH);
    }

    /** Whether a cell's text is what a total row starts with. */
    public static boolean isTotal(String label) {
        return TOTAL.matcher(label).matches();
    }

    public int size() {
        return cells.size();
    }

    /** Without padding, and without the marks that keep a spreadsheet from taking it for a number. */
    public String text(int column) {
        if (column < 0 || column >= cells.size()) {
            return "";
        }
        String text = trim(cells.get(column));
        if (text.startsWith("`")) {
            return trim(text.substring(1));
        }
        if (text.length() > 2 && text.startsWith("=\"") && text.endsWith("\"")) {
            return trim(text.substring(2, text.length() - 1));
        }
        if (text.length() > 1 && text.charAt(0) == '\'' && Character.isDigit(text.charAt(1))) {
            return text.substring(1, text.length() - (text.endsWith("'") ? 1 : 0));
        }
        return text.replace('\0', ' ');
    }

    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B));
    }

    public String id(int column) {
        String id = text(column);
        if (id.length() > 3
                && ".,Ee".indexOf(id.charAt(1)) >= 0
                && ROUNDED_ID.matcher(id).matches()) {
            throw fault("the id " + BadFileException.quote(id)
                    + " was rounded by a spreadsheet; use the file as it was downloaded");
        }
        return id;
    }

    /** An id that is stored for ever, where 1001 and a spreadsheet's 1001.0 would be two things. */
    public String exactId(int column) {
        String id = id(column);
        if (id.endsWith(".0") && WHOLE_WITH_DECIMAL.matcher(id).matches()) {
            throw fault(BadFileException.quote(id) + " looks like " + id.substring(0, id.length() - 2)
                    + " as a spreadsheet saved it; format the column as text");
        }
        return id;
    }

    public boolean isNumber(int column) {
        return column >= 0 && numbers.get(column);
    }

    /** With a workbook's day number spelt out as a date, a time or both. */
    public String dateText(int column) {
        String text = text(column);
        double days = isNumber(column) ? Double.parseDouble(text) : -1;
        if (days < 0 || days >= LAST_DAY_NUMBER) {
            return text;
        }
        LocalDateTime moment = epoch.atStartOfDay()
                .plusSeconds(Math.round(days * Duration.ofDays(1).toSeconds()));
        if (days < 1) {
            return moment.toLocalTime().toString();
        }
        return text.contains(".") ? moment.toString() : moment.toLocalDate().toString();
    }

    /** The first cell that is not empty. */
    public String first() {
        for (int i = 0; i < cells.size(); i++) {
            String text = text(i);
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    public List<String> filled() {
        return IntStream.range(0, size())
                .mapToObj(this::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public BadFileException fault(String cause) {
        return new BadFileException(line, cause);
    }
}
