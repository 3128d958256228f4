package dev.twinbook.finance.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.twinbook.finance.chart.AccountType;
import dev.twinbook.finance.chart.Chart;
import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.rates.ConvertedSum;
import dev.twinbook.finance.rates.Rate;
import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.runtime.time.LedgerClock;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Turns one report's lines into one currency. A missing rate is an {@link IllegalArgumentException}. */
final class Translation {
    private record UsedRate(String from, String to, LocalDate date, String rate) {}

    private final ReportSource reading;
    private final Chart chart;
    private final ReportOptions.Conversion conversion;
    private final SortedMap<String, Rate> latestRates = new TreeMap<>();

    Translation(ReportSource reading, Chart chart, ReportOptions.Conversion conversion) {
        this.reading = reading;
        this.chart = chart;
        this.conversion = conversion;
    }

    /** Income and expenses, each day's at that day's rate. */
    LineSums incomeAndExpenses() throws SQLException {
        SortedMap<LocalDate, LineSums> days = new TreeMap<>();
        new ChartAmounts(reading, chart, line -> line.type().isEarnings())
                .dailyMovements(amount -> days.computeIfAbsent(requireNonNull(amount.day()), day -> new LineSums())
                        .add(amount.line(), amount.currency(), amount.netCredit()));
        Map<ChartLine, ConvertedSum> lines = new HashMap<>();
        days.forEach((day, sums) -> convert(sums, day, lines));
        return rounded(lines);
    }

    /** @param balances a balance sheet with its earnings, in the accounts' own currencies */
    LineSums balanceSheet(LineSums balances) throws SQLException {
        String currency = conversion.currency();
        BigInteger earnings = incomeAndExpenses().sum(currency, AccountType::isEarnings);
        LocalDate lastDay = requireNonNullElseGet(
                reading.days().to(), () -> LedgerClock.today(reading.days().zone()));
        Map<ChartLine, ConvertedSum> lines = new HashMap<>();
        convert(balances, lastDay, lines);
        lines.remove(ChartLine.EARNINGS);
        LineSums converted = rounded(lines);
        converted.add(ChartLine.EARNINGS, currency, earnings);
        // A part of the books need not balance. What it lacks is no effect of the rates, so it stays out of the line.
        ConvertedSum imbalance = new ConvertedSum();
        balances.currencies().forEach(own -> add(imbalance, balances.sum(own), own, lastDay));
        converted.add(ChartLine.TRANSLATION, currency, round(imbalance).subtract(converted.sum(currency)));
        return converted;
    }

    private void convert(LineSums sums, LocalDate day, Map<ChartLine, ConvertedSum> lines) {
        for (String currency : sums.currencies()) {
            sums.in(currency)
                    .forEach((line, amount) ->
                            add(lines.computeIfAbsent(line, unused -> new ConvertedSum()), amount, currency, day));
        }
    }

    private void add(ConvertedSum sum, BigInteger amount, String currency, LocalDate day) {
        if (amount.signum() != 0) {
            Rate rate = conversion.rates().on(day, currency, conversion.currency());
            sum.add(reading.currencies().major(amount, currency), rate);
            if (!currency.equals(conversion.currency())) {
                latestRates.put(currency, rate);
            }
        }
    }

    private LineSums rounded(Map<ChartLine, ConvertedSum> lines) {
        LineSums sums = new LineSums();
        lines.forEach((line, sum) -> sums.add(line, conversion.currency(), round(sum)));
        return sums;
    }

    private BigInteger round(ConvertedSum sum) {
        return sum.minorUnits(reading.currencies().scale(conversion.currency()));
    }

    /** States each currency's latest rate with its day, which shows a file that is out of date. */
    void stateIn(Sheet sheet) {
        var used = latestRates.entrySet().stream()
                .map(rate -> new UsedRate(
                        rate.getKey(),
                        conversion.currency(),
                        rate.getValue().day(),
                        rate.getValue().text()))
                .toList();
        sheet.fact("in", conversion.currency());
        sheet.fact("rates", used);
        used.forEach(rate -> sheet.remark(
                "Latest rate used: 1 %s = %s %s, of %s.".formatted(rate.from, rate.rate, rate.to, rate.date)));
    }
}
