package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.AccountType;
import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.report.sheet.Sheet;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assets, liabilities and equity at the end of the last day. Its days have no first one. */
final class BalanceSheet extends FinancialStatement {
    BalanceSheet(ReportOptions options) {
        super(options);
    }

    @Override
    LineSums lines(ReportSource reading, ChartChoice chart, @Nullable Translation translation) throws SQLException {
        LineSums lines = new LineSums();
        new ChartAmounts(reading, chart.chart(), line -> true)
                .balances(amount -> lines.add(
                        amount.line().type().isEarnings() ? ChartLine.EARNINGS : amount.line(),
                        amount.currency(),
                        amount.netCredit()));
        lines.currencies().forEach(currency -> lines.add(ChartLine.EARNINGS, currency, BigInteger.ZERO));
        return translation == null ? lines : translation.balanceSheet(lines);
    }

    @Override
    List<Total> totals(LineSums lines, String currency) {
        return List.of(
                new Total("assets", lines.total(currency, AccountType.ASSET)),
                new Total("liabilities", lines.total(currency, AccountType.LIABILITY)),
                new Total("equity", lines.total(currency, AccountType.EQUITY)));
    }

    @Override
    void conclude(ReportSource reading, LineSums lines, Sheet sheet) {
        if (!reading.selection().isPartial()) {
            sheet.fact("balanced", lines.isBalanced());
            sheet.remark(
                    lines.isBalanced()
                            ? "Assets equal liabilities plus equity."
                            : "Assets differ from liabilities plus equity; run 'twinbook audit'.");
        }
    }
}
