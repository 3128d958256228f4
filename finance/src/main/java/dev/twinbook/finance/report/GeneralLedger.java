package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import java.sql.SQLException;
import java.util.List;

/** One journal for a company's main ledger: the net movement of each line in the days, as a debit or a credit. */
record GeneralLedger(ChartChoice chart) implements Report {
    @Override
    public String rows() {
        return "lines";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return LineSums.columns("debit", "credit");
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        LineSums lines = new LineSums();
        new ChartAmounts(reading, chart.chart(), line -> true).movements(ChartAmounts.into(lines));
        CurrencyTotals totals = new CurrencyTotals(reading);
        for (String currency : lines.currencies()) {
            lines.in(currency).forEach((line, sum) -> {
                sheet.row(LineSums.withSides(LineSums.row(reading, line, currency, sum), sum));
                totals.add(LineSums.withSides(reading.row(currency), sum));
            });
        }
        totals.rows().forEach(total -> sheet.total(total.with("code", ChartLine.TOTAL)));
        if (!reading.selection().isPartial()) {
            TrialBalance.stateBalanced(lines.isBalanced(), sheet);
        }
        chart.stateIn(sheet);
    }
}
