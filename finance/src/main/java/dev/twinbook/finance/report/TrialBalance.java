package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.SystemAccounts;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Every account's balance at the end of the days. */
final class TrialBalance implements Report {
    @Override
    public String rows() {
        return "accounts";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return Stream.concat(
                        Stream.of(SheetColumn.ACCOUNT, SheetColumn.CURRENCY),
                        Stream.of(amounts(days)).map(SheetColumn::number))
                .toList();
    }

    static String[] amounts(Days days) {
        return days.from() == null
                ? new String[] {"debit", "credit"}
                : new String[] {"opening", "change", "debit", "credit"};
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        forEachAccount(reading, found -> {
            SheetRow row = withAmounts(
                    reading.accountRow(found),
                    reading.days(),
                    SqlFragment.whole(found, "opening"),
                    SqlFragment.whole(found, "closing"));
            sheet.row(row);
            boolean inTransit = SystemAccounts.isInTransit(found.getString("account"));
            totals.add(row.withMoney("in_flight", inTransit ? row.money("balance") : BigInteger.ZERO));
        });
        totals.rows().forEach(sheet::total);
        if (!reading.selection().isPartial()) {
            conclude(totals.rows(), reading.currencies(), sheet);
        }
    }

    /** Gives rows of {@code account}, {@code currency}, {@code opening} and {@code closing}. */
    static void forEachAccount(ReportSource reading, SqlFragment.Visitor visitor) throws SQLException {
        for (SeqRange stretch : reading.stretches()) {
            // An account that is opened later must not appear in the report of a day that has ended.
            SqlFragment.of(
                            "select * from (?) b where closing is not null or ? order by currency collate \"C\", account",
                            reading.balances(stretch),
                            reading.days().to() == null)
                    .forEachRow(reading.connection(), visitor);
        }
    }

    static SheetRow withAmounts(SheetRow row, Days days, BigInteger opening, BigInteger balance) {
        if (days.from() != null) {
            row.withMoney("opening", opening).withMoney("change", balance.subtract(opening));
        }
        return LineSums.withSides(row, balance).withMoney("balance", balance);
    }

    private static void conclude(Collection<SheetRow> totals, Currencies currencies, Sheet sheet) {
        for (SheetRow total : totals) {
            if (total.money("in_flight").signum() != 0) {
                sheet.remark("In flight: "
                        + currencies
                                .major(total.money("in_flight"), total.currency())
                                .toPlainString() + " " + total.currency());
            }
        }
        stateBalanced(totals.stream().allMatch(total -> total.money("balance").signum() == 0), sheet);
    }

    static void stateBalanced(boolean balanced, Sheet sheet) {
        sheet.fact("balanced", balanced);
        sheet.remark(
                balanced
                        ? "Debits equal credits in each currency."
                        : "Debits and credits differ; run 'twinbook audit'.");
    }

    /** The same verdict, for those who need it before the first row. */
    static boolean balances(ReportSource reading) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        for (SeqRange stretch : reading.stretches()) {
            SqlFragment.of(
                            "select currency, sum(closing) as balance from (?) b group by currency",
                            reading.balances(stretch))
                    .forEachRow(
                            reading.connection(),
                            found -> totals.add(reading.row(found.getString("currency"))
                                    .withMoney("balance", SqlFragment.whole(found, "balance"))));
        }
        return totals.rows().stream().allMatch(total -> total.money("balance").signum() == 0);
    }
}
