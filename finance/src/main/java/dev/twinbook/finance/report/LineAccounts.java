package dev.twinbook.finance.report;

import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * The accounts behind one line of a report. Their amounts have the line's sign, so that they add up to it.
 *
 * @param balances whether the line shows balances, and not movements
 */
record LineAccounts(ChartChoice chart, ReportOptions.LinePage page, boolean balances) implements Report {
    @Override
    public String rows() {
        return "accounts";
    }

    @Override
    public List<SheetColumn> columns(Days days) {
        return List.of(SheetColumn.ACCOUNT, SheetColumn.CURRENCY, SheetColumn.number("amount"));
    }

    @Override
    public void write(ReportSource reading, Sheet sheet) throws SQLException {
        CurrencyTotals totals = new CurrencyTotals(reading);
        AtomicLong count = new AtomicLong();
        Consumer<ChartAmounts.Amount> writer = amount -> {
            SheetRow row = reading.row(amount.currency())
                    .with("account", amount.account())
                    .withCurrency()
                    .withMoney("amount", page.line().type().onUsualSide(amount.netCredit()));
            long index = count.getAndIncrement() - page.offset();
            if (index >= 0 && index < page.limit()) {
                sheet.row(row);
            }
            totals.add(row);
        };
        ChartAmounts amounts = new ChartAmounts(reading, chart.chart(), this::isBehindTheLine, true);
        if (balances) {
            amounts.balances(writer);
        } else {
            amounts.movements(writer);
        }
        totals.rows().forEach(sheet::total);
        sheet.fact("line", page.line());
        sheet.fact("count", count.get());
        sheet.remark("The line " + page.line().code() + ", " + page.line().name() + ", has " + count + " accounts.");
        chart.stateIn(sheet);
    }

    private boolean isBehindTheLine(ChartLine line) {
        return page.line().equals(ChartLine.EARNINGS) ? line.type().isEarnings() : line.equals(page.line());
    }
}
