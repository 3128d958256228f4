package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the balance sheet and the income statement share: lines of the chart, and then named totals. */
abstract class FinancialStatement implements Report {

    record Total(String name, BigInteger amount) {}

    private final ReportOptions options;

    FinancialStatement(ReportOptions options) {
        this.options = options;
    }

    /** @param translation null to keep the currencies apart */
    abstract LineSums lines(ReportSource reading, ChartChoice chart, @Nullable Translation translation)
            throws SQLException;

    abstract List<Total> totals(LineSums lines, String currency);

    void conclude(ReportSource reading, LineSums lines, Sheet sheet) {}

    @Override
    public String rows() {
        return "lines";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return LineSums.columns("amount");
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        ChartChoice chart = options.requiredChart();
        Translation translation =
                options.conversion() == null ? null : new Translation(reading, chart.chart(), options.conversion());
        LineSums lines = lines(reading, chart, translation);
        for (String currency : lines.currencies()) {
            lines.in(currency).forEach((line, sum) -> sheet.row(LineSums.row(reading, line, currency, sum)));
        }
        writeTotals(reading, lines, sheet);
        conclude(reading, lines, sheet);
        if (translation != null) {
            translation.stateIn(sheet);
        }
        chart.stateIn(sheet);
    }

    /** People get a row for each total, and programs one object for each currency. */
    private void writeTotals(ReportSource reading, LineSums lines, Sheet sheet) {
        List<SheetRow> byCurrency = new ArrayList<>();
        for (String currency : lines.currencies()) {
            SheetRow all = reading.row(currency).withCurrency();
            for (Total total : totals(lines, currency)) {
                all.withMoney(total.name(), total.amount());
                sheet.total(reading.row(currency)
                        .with("code", ChartLine.TOTAL)
                        .with("name", "Total " + total.name())
                        .withCurrency()
                        .withMoney("amount", total.amount()));
            }
            byCurrency.add(all);
        }
        sheet.fact("totals", byCurrency);
    }
}
