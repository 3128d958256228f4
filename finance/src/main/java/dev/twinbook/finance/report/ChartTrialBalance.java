package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The trial balance with a row for each line of the chart. */
record ChartTrialBalance(ChartChoice chart) implements Report {
    @Override
    public String rows() {
        return "lines";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return LineSums.columns(TrialBalance.amounts(days));
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        LineSums openings = new LineSums();
        LineSums closings = new LineSums();
        TrialBalance.forEachAccount(reading, found -> {
            ChartLine line = chart.chart().lineOf(found.getString("account"));
            openings.add(line, found.getString("currency"), SqlFragment.whole(found, "opening"));
            closings.add(line, found.getString("currency"), SqlFragment.whole(found, "closing"));
        });
        CurrencyTotals totals = new CurrencyTotals(reading);
        for (String currency : closings.currencies()) {
            Map<ChartLine, BigInteger> opening = openings.in(currency);
            closings.in(currency).forEach((line, closing) -> {
                BigInteger before = opening.getOrDefault(line, BigInteger.ZERO);
                sheet.row(TrialBalance.withAmounts(
                        LineSums.row(reading, line, currency, closing), reading.days(), before, closing));
                totals.add(TrialBalance.withAmounts(reading.row(currency), reading.days(), before, closing));
            });
        }
        totals.rows().forEach(total -> sheet.total(total.with("code", ChartLine.TOTAL)));
        if (!reading.selection().isPartial()) {
            TrialBalance.stateBalanced(closings.isBalanced(), sheet);
        }
        chart.stateIn(sheet);
    }
}
