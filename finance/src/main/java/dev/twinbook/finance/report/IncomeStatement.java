package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.AccountType;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The income and expenses of the days. */
final class IncomeStatement extends FinancialStatement {
    IncomeStatement(ReportOptions options) {
        super(options);
    }

    @Override
    LineSums lines(ReportSource reading, ChartChoice chart, @Nullable Translation translation) throws SQLException {
        if (translation != null) {
            return translation.incomeAndExpenses();
        }
        LineSums lines = new LineSums();
        new ChartAmounts(reading, chart.chart(), line -> line.type().isEarnings()).movements(ChartAmounts.into(lines));
        return lines;
    }

    @Override
    List<Total> totals(LineSums lines, String currency) {
        return List.of(
                new Total("income", lines.total(currency, AccountType.INCOME)),
                new Total("expenses", lines.total(currency, AccountType.EXPENSE)),
                new Total("earnings", lines.sum(currency)));
    }
}
