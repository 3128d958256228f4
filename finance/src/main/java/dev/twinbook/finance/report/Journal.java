package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.HledgerSheet;
import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetHeading;
import java.io.OutputStream;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every entry, in the order of dates. Debits are positive. */
final class Journal implements Report {

    @Override
    public String rows() {
        return "entries";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return Posting.columns("amount");
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        Consumer<Posting> writer = posting -> {
            BigInteger amount = BigInteger.valueOf(posting.entry().amount()).negate();
            sheet.row(posting.row(reading).with("date", posting.date(reading)).withMoney("amount", amount));
            totals.add(reading.row(posting.entry().currency())
                    .withMoney("debit", amount.max(BigInteger.ZERO))
                    .withMoney("credit", amount.negate().max(BigInteger.ZERO)));
        };
        Postings.forEach(reading, writer);
        totals.stateIn(sheet);
    }

    /** @param chart gives the accounts their types; null to declare none */
    static Sheet beginHledger(ReportSource reading, SheetHeading heading, @Nullable ChartChoice chart, OutputStream out)
            throws SQLException {
        HledgerSheet sheet = new HledgerSheet(heading, out, reading.selection().isPartial());
        if (chart != null) {
            TrialBalance.forEachAccount(reading, found -> {
                String account = found.getString("account");
                sheet.declare(account, chart.chart().lineOf(account).type());
            });
        }
        if (reading.days().from() != null) {
            writeOpening(reading, sheet);
        }
        return sheet;
    }

    /** What came before the first day, without which hledger's balances would not be ours. */
    private static void writeOpening(ReportSource reading, Sheet sheet) throws SQLException {
        for (SeqRange stretch : reading.stretches()) {
            SqlFragment.of(
                            "select account, currency, opening from (?) b where opening <> 0 order by account",
                            reading.balances(stretch))
                    .forEachRow(
                            reading.connection(),
                            found -> sheet.row(reading.accountRow(found)
                                    .with("date", reading.days().from())
                                    .with("type", "opening balances")
                                    .withMoney(
                                            "amount",
                                            SqlFragment.whole(found, "opening").negate())));
        }
    }
}
