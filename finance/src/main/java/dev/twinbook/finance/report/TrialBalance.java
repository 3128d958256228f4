package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.SystemAccounts;
import java.math.BigInteger;
import java.sql.ResultSet;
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
        Stream<String> amounts =
                days.from() == null ? Stream.of("debit", "credit") : Stream.of("opening", "change", "debit", "credit");
        return Stream.concat(Stream.of(SheetColumn.ACCOUNT, SheetColumn.CURRENCY), amounts.map(SheetColumn::number))
                .toList();
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        for (SeqRange stretch : reading.stretches()) {
            // An account that is opened later must not appear in the report of a day that has ended.
            SqlFragment.of(
                            "select * from (?) b where closing is not null or ? order by currency collate \"C\", account",
                            reading.balances(stretch),
                            reading.days().to() == null)
                    .forEachRow(reading.connection(), found -> {
                        SheetRow row = row(reading, found);
                        sheet.row(row);
                        boolean inTransit = SystemAccounts.isInTransit(found.getString("account"));
                        totals.add(row.withMoney("in_flight", inTransit ? row.money("balance") : BigInteger.ZERO));
                    });
        }
        totals.rows().forEach(sheet::total);
        if (!reading.selection().isPartial()) {
            conclude(totals.rows(), reading.currencies(), sheet);
        }
    }

    private static SheetRow row(ReportSource reading, ResultSet found) throws SQLException {
        BigInteger balance = SqlFragment.whole(found, "closing");
        SheetRow row = reading.accountRow(found);
        if (reading.days().from() != null) {
            BigInteger opening = SqlFragment.whole(found, "opening");
            row.withMoney("opening", opening).withMoney("change", balance.subtract(opening));
        }
        return row.withMoney("debit", balance.negate().max(BigInteger.ZERO))
                .withMoney("credit", balance.max(BigInteger.ZERO))
                .withMoney("balance", balance);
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
        boolean balanced =
                totals.stream().allMatch(total -> total.money("balance").signum() == 0);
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
