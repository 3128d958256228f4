package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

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

    /** What came before the first day, without which hledger's balances would not be ours. */
    static void writeOpening(ReportSource reading, Sheet sheet) throws SQLException {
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
