package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** One account's opening balance, entries and closing balance. Credits are positive. */
final class AccountStatement implements Report {
    @Override
    public String rows() {
        return "entries";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return Posting.columns("amount", "balance");
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        for (SeqRange stretch : reading.stretches()) {
            reading.balances(stretch).forEachRow(reading.connection(), account -> write(reading, account, sheet));
        }
    }

    private static void write(ReportSource reading, ResultSet account, Sheet sheet) throws SQLException {
        String currency = account.getString("currency");
        sheet.fact("account", account.getString("account"));
        sheet.fact("currency", currency);
        sheet.fact("scale", reading.currencies().scale(currency));
        balance("opening", reading, account, sheet);
        CurrencyTotals totals = new CurrencyTotals(reading);
        AtomicReference<BigInteger> balance = new AtomicReference<>(SqlFragment.whole(account, "opening"));
        Postings.forEach(reading, posting -> {
            BigInteger amount = BigInteger.valueOf(posting.entry().amount());
            sheet.row(posting.row(reading)
                    .withMoney("amount", amount)
                    .withMoney("balance", balance.accumulateAndGet(amount, BigInteger::add)));
            totals.add(reading.row(currency)
                    .withMoney("debit", amount.negate().max(BigInteger.ZERO))
                    .withMoney("credit", amount.max(BigInteger.ZERO)));
        });
        totals.stateIn(sheet);
        balance("closing", reading, account, sheet);
    }

    private static void balance(String which, ReportSource reading, ResultSet account, Sheet sheet)
            throws SQLException {
        BigInteger balance = SqlFragment.whole(account, which);
        sheet.fact(which, balance);
        sheet.aside(reading.accountRow(account).with("type", which).withMoney("balance", balance));
    }
}
