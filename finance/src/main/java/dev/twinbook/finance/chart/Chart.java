package dev.twinbook.finance.chart;

import static dev.twinbook.finance.chart.AccountType.ASSET;
import static dev.twinbook.finance.chart.AccountType.EQUITY;
import static dev.twinbook.finance.chart.AccountType.INCOME;
import static dev.twinbook.finance.chart.AccountType.LIABILITY;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.twinbook.ledger.rules.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A chart of accounts. Its JSON is the list of its rows. */
public final class Chart {
    /** These prefixes end before the dot, so that a user's row wins whether or not it has one. */
    private static final List<ChartRow> SYSTEM_ROWS = List.of(
            system("channel", "channel", "Money at banks", ASSET),
            system("escrow", "escrow", "Escrow", LIABILITY),
            system("in-flight", "in-transit", "Money in transit", LIABILITY),
            system("clearing", "in-transit", "Money in transit", LIABILITY),
            system("suspense", "suspense", "Suspense", LIABILITY),
            system("opening", "opening", "Opening balances", EQUITY),
            system("fees", "fees", "Fees", INCOME));

    public static final Chart DEFAULT = withDefaults(List.of());

    private final List<ChartRow> rows;
    private final Map<String, ChartLine> linesByPrefix = new HashMap<>();
    private final int[] prefixLengths;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    Chart(List<ChartRow> rows) {
        this.rows = List.copyOf(rows);
        rows.forEach(row -> linesByPrefix.put(row.prefix(), row.line()));
        prefixLengths = rows.stream()
                .mapToInt(row -> row.prefix().length())
                .distinct()
                .sorted()
                .toArray();
    }

    private static ChartRow system(String account, String code, String name, AccountType type) {
        return new ChartRow(Names.OWN + account, Names.OWN + code, name, type);
    }

    /** A user's rows, and the default rows that they do not replace. */
    public static Chart withDefaults(List<ChartRow> given) {
        Map<String, ChartRow> rows = new LinkedHashMap<>();
        given.forEach(row -> rows.put(row.prefix(), row));
        for (ChartRow row : SYSTEM_ROWS) {
            if (!rows.containsKey(row.prefix()) && !rows.containsKey(row.prefix() + ".")) {
                // A code has one name and one type, so a user's line of the same code takes the default's place.
                ChartLine line = given.stream()
                        .filter(other -> other.code().equals(row.code()))
                        .findFirst()
                        .orElse(row)
                        .line();
                rows.put(row.prefix(), new ChartRow(row.prefix(), line.code(), line.name(), line.type()));
            }
        }
        return new Chart(List.copyOf(rows.values()));
    }

    @JsonValue
    public List<ChartRow> rows() {
        return rows;
    }

    /** The line of the longest prefix of {@code name@set}. */
    public ChartLine lineOf(String account) {
        for (int i = prefixLengths.length - 1; i >= 0; i--) {
            if (prefixLengths[i] <= account.length()) {
                ChartLine line = linesByPrefix.get(account.substring(0, prefixLengths[i]));
                if (line != null) {
                    return line;
                }
            }
        }
        return ChartLine.UNCLASSIFIED;
    }

    /** The line of a code, if accounts can stand behind it. */
    public Optional<ChartLine> line(String code) {
        return Stream.concat(linesByPrefix.values().stream(), Stream.of(ChartLine.UNCLASSIFIED, ChartLine.EARNINGS))
                .filter(line -> line.code().equals(code))
                .findAny();
    }

    /** Every account on one of the wanted lines starts with one of these. */
    public List<String> prefixesOf(Predicate<ChartLine> wanted) {
        return wanted.test(ChartLine.UNCLASSIFIED)
                ? List.of("")
                : rows.stream()
                        .filter(row -> wanted.test(row.line()))
                        .map(ChartRow::prefix)
                        .toList();
    }
}
