package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.AccountType;
import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.schemas.EnumNames;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Credits less debits, in minor units, for each currency and line of the chart. */
final class LineSums {
    private final Map<String, Map<ChartLine, BigInteger>> sums = new HashMap<>();

    /** A table of lines with these amounts. */
    static List<SheetColumn> columns(String... amounts) {
        return Stream.concat(
                        Stream.of(
                                SheetColumn.text("code", 14),
                                SheetColumn.text("name", 32),
                                SheetColumn.text("type", 9),
                                SheetColumn.CURRENCY),
                        Stream.of(amounts).map(SheetColumn::number))
                .toList();
    }

    static SheetRow row(ReportSource reading, ChartLine line, String currency, BigInteger netCredit) {
        return reading.row(currency)
                .with("code", line.code())
                .with("name", line.name())
                .with("type", EnumNames.of(line.type()))
                .withCurrency()
                .withMoney("amount", line.type().onUsualSide(netCredit));
    }

    static SheetRow withSides(SheetRow row, BigInteger netCredit) {
        return row.withMoney("debit", netCredit.negate().max(BigInteger.ZERO))
                .withMoney("credit", netCredit.max(BigInteger.ZERO));
    }

    void add(ChartLine line, String currency, BigInteger netCredit) {
        sums.computeIfAbsent(currency, unused -> new HashMap<>()).merge(line, netCredit, BigInteger::add);
    }

    SortedSet<String> currencies() {
        return new TreeSet<>(sums.keySet());
    }

    SortedMap<ChartLine, BigInteger> in(String currency) {
        return new TreeMap<>(sums.getOrDefault(currency, Map.of()));
    }

    BigInteger sum(String currency, Predicate<AccountType> types) {
        return in(currency).entrySet().stream()
                .filter(line -> types.test(line.getKey().type()))
                .map(Map.Entry::getValue)
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    BigInteger sum(String currency) {
        return sum(currency, type -> true);
    }

    /** The total of one type, positive on its usual side. */
    BigInteger total(String currency, AccountType type) {
        return type.onUsualSide(sum(currency, type::equals));
    }

    boolean isBalanced() {
        return sums.keySet().stream().allMatch(currency -> sum(currency).signum() == 0);
    }
}
