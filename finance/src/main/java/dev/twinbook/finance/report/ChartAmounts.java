package dev.twinbook.finance.report;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.chart.Chart;
import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.chart.ChartRow;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The amounts of the accounts on some lines of a chart, within a report's days.
 *
 * @param byAccount whether each account must come apart, in the order of Sets and names. Otherwise an amount may be the
 *     sum of several accounts of its line
 */
record ChartAmounts(ReportSource reading, Chart chart, Predicate<ChartLine> wanted, boolean byAccount) {
    /** SQL tries the prefixes one by one on each row, so more of them would cost more than they save. */
    private static final int MAX_PREFIXES_IN_SQL = 50;

    /** PostgreSQL walks an array of texts to search it, so beyond this many it is quicker to send every account. */
    private static final int MAX_GROUPS_IN_SQL = 200;

    /** @param day null unless the amounts are daily */
    record Amount(
            String account,
            ChartLine line,
            String currency,
            @Nullable LocalDate day,
            BigInteger netCredit) {}

    private interface Query {
        void run(AccountSums sums) throws SQLException;
    }

    ChartAmounts(ReportSource reading, Chart chart, Predicate<ChartLine> wanted) {
        this(reading, chart, wanted, false);
    }

    /** The balances at the end of the last day. */
    void balances(Consumer<Amount> consumer) throws SQLException {
        run(sums -> sums.balances(
                lastDay(), balance -> offer(consumer, balance.account(), balance.currency(), null, balance.amount())));
    }

    void movements(Consumer<Amount> consumer) throws SQLException {
        run(sums -> sums.movements(firstDay(), lastDay(), movement -> offer(consumer, movement)));
    }

    void dailyMovements(Consumer<Amount> consumer) throws SQLException {
        run(sums -> sums.dailyMovements(firstDay(), lastDay(), movement -> offer(consumer, movement)));
    }

    static Consumer<Amount> into(LineSums sums) {
        return amount -> sums.add(amount.line(), amount.currency(), amount.netCredit());
    }

    private void offer(Consumer<Amount> consumer, AccountSums.Movement movement) {
        offer(
                consumer,
                movement.account(),
                movement.currency(),
                movement.day(),
                movement.credit().subtract(movement.debit()));
    }

    private void offer(
            Consumer<Amount> consumer, String account, String currency, @Nullable LocalDate day, BigInteger netCredit) {
        ChartLine line = chart.lineOf(account);
        if (wanted.test(line)) {
            consumer.accept(new Amount(account, line, currency, day, netCredit));
        }
    }

    private void run(Query query) throws SQLException {
        List<String> prefixes = chart.prefixesOf(wanted);
        boolean narrow = !prefixes.contains("") && prefixes.size() <= MAX_PREFIXES_IN_SQL;
        List<String> groups = byAccount || chart.rows().size() > MAX_GROUPS_IN_SQL
                ? null
                : chart.rows().stream().map(ChartRow::prefix).toList();
        query.run(new AccountSums(reading, narrow ? prefixes : null, byAccount, groups));
    }

    private LocalDate firstDay() {
        return requireNonNullElse(reading.days().from(), LocalDate.MIN);
    }

    private LocalDate lastDay() {
        return requireNonNullElse(reading.days().to(), LocalDate.MAX);
    }
}
