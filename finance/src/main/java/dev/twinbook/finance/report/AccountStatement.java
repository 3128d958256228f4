package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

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
            reading.balances(stretch)
                    .forEachRow(reading.connection(), account -> write(reading, stretch, account, sheet));
        }
    }

    private static void write(ReportSource reading, SeqRange stretch, ResultSet account, Sheet sheet)
            throws SQLException {
        String currency = account.getString("currency");
        sheet.fact("account", account.getString("account"));
        sheet.fact("currency", currency);
        sheet.fact("scale", reading.currencies().scale(currency));
        balance("opening", reading, account, sheet);
        CurrencyTotals totals = new CurrencyTotals(reading);
        Posting.forEachOfAccount(reading, stretch, posting -> {
            BigInteger amount = BigInteger.valueOf(posting.entry().amount());
            sheet.row(posting.row(reading)
                    .withMoney("amount", amount)
                    .withMoney("balance", BigInteger.valueOf(posting.entry().balance())));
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
