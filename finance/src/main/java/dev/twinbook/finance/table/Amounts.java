package dev.twinbook.finance.table;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one table's amounts. Its decimal mark is learnt from those that allow only one, never guessed. */
public final class Amounts {
    private static final Pattern DECORATED =
            Pattern.compile("(?<before>[^\\d.,]*+)(?<number>[\\d.,](?:[\\d.,]|['’ ](?=\\d))*+)(?<after>\\D*+)");
    private static final Pattern GROUPED = Pattern.compile("\\d*|[1-9]\\d{0,2}([.,'’ ])(\\d{2,3}\\1)*\\d{3}");
    private static final Pattern EITHER_WAY = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern SCIENTIFIC = Pattern.compile("[-+]?\\d([.,]\\d{1,30})?[Ee][-+]?\\d\\d?");
    private static final Pattern SIDE = Pattern.compile("(?i)(?<![A-Z])(CR|DR)\\.?(?![A-Z])");
    private static final Pattern SIGNS = Pattern.compile("[-+()−–]");
    private static final Set<String> VAGUE_CURRENCIES = Set.of("", "$", "¥", "元", "kr");
    private static final int MAX_CHARS = 64;

    private final CurrencyNames currencies;
    private char mark;
    private boolean pointIsDefault;
    private boolean refusing;
    private @Nullable BadFileException doubt;

    public Amounts(@Nullable DecimalMark given, CurrencyNames currencies) {
        this.currencies = currencies;
        if (given != null) {
            mark = given == DecimalMark.POINT ? '.' : ',';
        }
    }

    /** For formats that prescribe a decimal point, so that only a spreadsheet can have changed it. */
    public void expectPoint() {
        pointIsDefault = true;
    }

    public static boolean isBlank(String text) {
        return text.isEmpty() || text.equals("-") || text.equals("--") || text.equals("/") || text.equals("—");
    }

    /** In minor units. The result may be wrong until {@link #requireSettled} has passed. */
    public long read(TableRow row, int column, String currency) {
        return read(row, column, currency, currencies.scale(currency));
    }

    public long read(TableRow row, int column, String currency, int scale) {
        String text = row.text(column);
        if (text.isEmpty()) {
            throw row.fault("an amount is missing");
        }
        if (row.isNumber(column) || isPlain(text)) {
            boolean negative = text.charAt(0) == '-';
            long units = MinorUnits.of(negative ? text.substring(1) : text, scale, text, row.line());
            return negative ? -units : units;
        }
        return SCIENTIFIC.matcher(text).matches()
                ? scientific(text, scale, row.line())
                : decorated(text, currency, scale, row.line());
    }

    /** A spreadsheet rounds to the digits that it shows, so they must reach the minor unit. */
    private static long scientific(String text, int scale, int line) {
        BigDecimal number = new BigDecimal(text.replace(',', '.'));
        if (number.scale() < scale && number.signum() != 0) {
            throw MinorUnits.fault(
                    text, "may have been rounded by a spreadsheet; use the file as it was downloaded", line);
        }
        return number.signum() * MinorUnits.of(number.abs().toPlainString(), scale, text, line);
    }

    /** Zero for a blank cell. */
    public long optional(TableRow row, int column, String currency) {
        return isBlank(row.text(column)) ? 0 : read(row, column, currency);
    }

    public long read(String text, String currency, int line) {
        return read(TableRow.ofText(line, List.of(text)), 0, currency);
    }

    private boolean isPlain(String text) {
        for (int i = text.charAt(0) == '-' ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < '0' || c > '9') && (c != mark || mark == 0)) {
                return false;
            }
        }
        return true;
    }

    /** The currency that is written beside the number, or empty. */
    public String currencyIn(String text) {
        if (text.chars().allMatch(c -> c >= ',' && c <= '9')) {
            return "";
        }
        Matcher parts = DECORATED.matcher(HeadingKeys.plain(text));
        return parts.matches() ? Objects.requireNonNullElse(currencies.find(unit(parts)), "") : "";
    }

    private static String unit(Matcher parts) {
        String around = parts.group("before") + parts.group("after");
        return around.isEmpty()
                ? ""
                : SIGNS.matcher(SIDE.matcher(around).replaceAll(""))
                        .replaceAll("")
                        .strip();
    }

    private long decorated(String text, String currency, int scale, int line) {
        Matcher parts = DECORATED.matcher(text.length() > MAX_CHARS ? "" : HeadingKeys.plain(text));
        if (!parts.matches()) {
            throw MinorUnits.unreadable(text, line);
        }
        String around = parts.group("before") + parts.group("after");
        boolean negative = around.equals("-");
        if (!around.isEmpty() && !negative) {
            String unit = unit(parts);
            if (!VAGUE_CURRENCIES.contains(unit) && !currency.equals(currencies.find(unit))) {
                throw currencies.find(unit) == null
                        ? MinorUnits.unreadable(text, line)
                        : MinorUnits.fault(text, "is not in " + currency, line);
            }
            if (!CurrencyNames.fits(unit, currency)) {
                throw MinorUnits.fault(text, "is not in " + currency, line);
            }
            negative = isNegative(around, text, line);
        }
        long units = number(parts.group("number"), scale, text, line);
        return negative ? -units : units;
    }

    private static boolean isNegative(String around, String text, int line) {
        Matcher side = SIDE.matcher(around);
        String signs = around.replaceAll("[−–]", "-").replaceAll("[^-+()]", "")
                + (side.find() ? side.group(1).toUpperCase(Locale.ROOT) : "");
        return switch (signs) {
            case "", "+", "CR", "+CR" -> false;
            case "-", "()", "DR", "-DR" -> true;
            default -> throw MinorUnits.unreadable(text, line);
        };
    }

    private long number(String number, int scale, String text, int line) {
        int last = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
        int point = number.length();
        if (last >= 0) {
            char written = number.charAt(last);
            char other = written == '.' ? ',' : '.';
            char shown = number.indexOf(written) < last ? other : written;
            if (number.length() - last == 4 && EITHER_WAY.matcher(number).matches()) {
                if (mark == 0 && !pointIsDefault && (scale > 0 || written == '.')) {
                    noteDoubt(MinorUnits.fault(
                            text,
                            "is ambiguous: '" + written
                                    + "' may mark decimals or thousands; say which with --decimal-mark point or comma",
                            line));
                    return 0;
                }
                shown = mark == 0 ? '.' : mark;
            }
            if (mark != 0 && shown != mark) {
                throw MinorUnits.fault(text, "does not have this file's decimal mark '" + mark + "'", line);
            }
            point = shown == written ? last : point;
            long units = ungrouped(number, point, scale, text, line);
            mark = shown;
            return units;
        }
        return ungrouped(number, point, scale, text, line);
    }

    private static long ungrouped(String number, int point, int scale, String text, int line) {
        if (!GROUPED.matcher(number).region(0, point).matches()) {
            throw MinorUnits.unreadable(text, line);
        }
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < number.length(); i++) {
            if (i >= point || Character.isDigit(number.charAt(i))) {
                digits.append(number.charAt(i));
            }
        }
        return MinorUnits.of(digits.toString(), scale, text, line);
    }

    /** Whether amounts were read in doubt that can now be read rightly. It says so once. */
    public boolean learnt() {
        if (doubt == null || mark == 0) {
            return false;
        }
        doubt = null;
        return true;
    }

    /** Whether values were read in doubt. If so, reading one throws from now on. */
    boolean refuseIfInDoubt() {
        if (doubt == null) {
            return false;
        }
        refusing = true;
        doubt = null;
        return true;
    }

    private void noteDoubt(BadFileException ambiguity) {
        if (refusing) {
            throw ambiguity;
        }
        doubt = doubt == null ? ambiguity : doubt;
    }

    public void requireSettled() {
        if (doubt != null) {
            throw doubt;
        }
    }
}
