package dev.twinbook.finance.rates;

import static dev.twinbook.finance.table.BadFileException.quote;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.DecimalMark;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads exchange rates from a table of {@code date}, {@code from}, {@code to} and {@code rate}, or from the ECB's
 * history, which has a column for each currency with the price of one euro.
 */
public final class RatesFile {
    public static final TableFile.Headings HEADINGS = new TableFile.Headings(
            "rates file",
            "date, from, to and rate, or Date and currency codes as in the ECB's history",
            header -> header.has("date") && (hasPairs(header) || hasCurrencyHeading(header)));

    private static final String EURO = "EUR";
    private static final int MAX_RATES = 500_000;
    private static final Pattern PLAIN = Pattern.compile("\\d{0,40}\\.?\\d{1,40}([eE][-+]?\\d\\d?)?");
    private static final Pattern POSITIVE = Pattern.compile("\\+?[0., ]*+[1-9][\\d.,'’\\h]{0,40}");

    private final TableFile file;
    private final TableHeader header;
    private final int dateColumn;
    private final Map<Integer, String> euroColumns = new TreeMap<>();
    private final Collection<Integer> rateColumns;
    private boolean hasCommas;

    private RatesFile(TableFile file) {
        this.file = file;
        header = file.header();
        dateColumn = header.require("date");
        if (hasPairs(header)) {
            rateColumns = Set.of(header.require("rate"));
            return;
        }
        for (int column = 0; column < header.size(); column++) {
            String currency = file.currencies().find(header.heading(column));
            if (EURO.equals(currency)) {
                throw new BadFileException(
                        header.line(),
                        "columns of currencies give the price of one euro, so none can be EUR; use the headings date, from, to and rate");
            }
            if (currency != null) {
                euroColumns.put(column, currency);
            }
        }
        rateColumns = euroColumns.keySet();
    }

    private static boolean hasPairs(TableHeader header) {
        return header.has("from") && header.has("to") && header.has("rate");
    }

    private static boolean hasCurrencyHeading(TableHeader header) {
        return IntStream.range(0, header.size())
                .anyMatch(column ->
                        Currencies.ISO_SCALES.containsKey(header.heading(column).toUpperCase(Locale.ROOT)));
    }

    /**
     * @param mark the one that the user gave
     * @throws BadFileException at the first bad row
     */
    public static Rates read(TableFile file, @Nullable DecimalMark mark) throws IOException {
        RatesFile reader = new RatesFile(file);
        reader.hasCommas = mark == DecimalMark.COMMA;
        file.<Consumer<TableRow>>readRows(() -> reader::noteCommas);
        Pass pass = file.readRows(() -> reader.new Pass());
        if (pass.conflict != null) {
            throw pass.conflict;
        }
        if (pass.rates.isEmpty()) {
            throw new BadFileException(file.header().line(), "there is no rate below the headings");
        }
        return pass.rates;
    }

    /** Where no rate has a comma, 1.085 is not in doubt as it would be for an amount. */
    private void noteCommas(TableRow row) {
        hasCommas |= rateColumns.stream().anyMatch(column -> row.text(column).contains(","));
    }

    /** Zero while the file's decimal mark is in doubt. */
    private BigDecimal number(TableRow row, int column, String currency) {
        String text = row.text(column);
        if ((row.isNumber(column) || !hasCommas) && PLAIN.matcher(text).matches()) {
            BigDecimal rate = new BigDecimal(text);
            if (rate.signum() > 0) {
                return rate;
            }
        } else if (POSITIVE.matcher(text).matches()) {
            int scale = text.length() - 1 - Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
            return BigDecimal.valueOf(file.amounts().read(row, column, currency, scale), scale);
        }
        throw row.fault("the rate " + quote(text) + " of " + currency + " is not a number above zero");
    }

    /** One pass over the rows. */
    private final class Pass implements Consumer<TableRow> {
        final Rates rates = new Rates();

        /** It counts only in the last pass, since an earlier one may misread dates and numbers. */
        private @Nullable BadFileException conflict;

        private int count;

        @Override
        public void accept(TableRow row) {
            header.requireFit(row, header.size());
            LocalDate day =
                    file.dates().read(row.dateText(dateColumn), row.line()).date();
            if (euroColumns.isEmpty()) {
                add(row, day, currency(row, "from"), currency(row, "to"), header.require("rate"));
            }
            euroColumns.forEach((column, currency) -> add(row, day, EURO, currency, column));
        }

        private String currency(TableRow row, String heading) {
            return file.currencies().code(row.text(header.require(heading)), row.line());
        }

        private void add(TableRow row, LocalDate day, String from, String to, int column) {
            if (++count > MAX_RATES) {
                throw row.fault("a file may have at most " + MAX_RATES + " rates");
            }
            String text = row.text(column);
            if ((text.isEmpty() && !euroColumns.isEmpty()) || isNotAvailable(text)) {
                rates.addUnquoted(day, from, to);
                return;
            }
            BigDecimal rate = number(row, column, to);
            BigDecimal earlier = from.equals(to) ? BigDecimal.ONE : rates.add(day, from, to, rate);
            if (earlier != null && earlier.compareTo(rate) != 0 && conflict == null) {
                conflict = row.fault("the rate from %s to %s for %s is already %s"
                        .formatted(from, to, day, earlier.toPlainString()));
            }
        }
    }

    private static boolean isNotAvailable(String text) {
        return !HeadingKeys.hasDigit(text) && HeadingKeys.key(text).equals("na");
    }
}
