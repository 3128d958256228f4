package dev.twinbook.admin.finance;

import dev.twinbook.finance.chart.ChartLine;
import dev.twinbook.finance.close.ClosedCharts;
import dev.twinbook.finance.rates.RatesFile;
import dev.twinbook.finance.report.ChartChoice;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.ReportOptions;
import dev.twinbook.finance.report.Reports.Kind;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.Currencies;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The parameters that say how a report uses the chart of accounts. Each refuses a bad value with a 400. */
record ChartQuery(Call call, Kind kind, ClosedCharts charts, Currencies currencies) {
    static final List<String> PARAMETERS = List.of("by_chart", "current_chart", "in", "line", "offset", "limit");

    /** @param recorded whether the report is a closed day's, which no later chart may change */
    ReportOptions options(Days days, boolean recorded) {
        boolean byChart = Parameters.flag(call, "by_chart");
        boolean current = Parameters.flag(call, "current_chart");
        if (byChart && kind != Kind.TRIAL_BALANCE && !kind.hasLines()) {
            throw new Problem(400, "the " + kind.title() + " cannot be summed by the chart");
        }
        ChartChoice chart = current ? charts.current() : charts.of(days.to());
        boolean usesChart = kind.hasLines() || byChart || (kind == Kind.JOURNAL && (current || !recorded));
        ReportOptions.LinePage line = line(chart);
        return new ReportOptions(usesChart ? chart : null, conversion(), line);
    }

    private ReportOptions.@Nullable LinePage line(ChartChoice chart) {
        String code = call.query("line");
        if (code == null) {
            if (call.query("offset") != null || call.query("limit") != null) {
                throw new Problem(400, "offset and limit go with line");
            }
            return null;
        }
        if (!kind.hasLines() || call.query("in") != null) {
            throw new Problem(400, "line goes with balance-sheet, income-statement and general-ledger, without in");
        }
        ChartLine line = chart.chart()
                .line(code)
                .orElseThrow(() -> new Problem(400, "the chart has no accounts on a line " + code));
        return new ReportOptions.LinePage(line, count("offset", 0), count("limit", Long.MAX_VALUE));
    }

    private long count(String parameter, long defaultValue) {
        String given = call.query(parameter);
        if (given != null && !given.matches("\\d{1,18}")) {
            throw new Problem(400, parameter + " must be a whole number, 0 or more");
        }
        return given == null ? defaultValue : Long.parseLong(given);
    }

    private ReportOptions.@Nullable Conversion conversion() {
        String given = call.query("in");
        if ((given == null) != (call.body().length == 0)) {
            throw new Problem(400, "in needs a rates file as the body of a POST, and a rates file needs in");
        }
        if (given == null) {
            return null;
        }
        if (kind != Kind.BALANCE_SHEET && kind != Kind.INCOME_STATEMENT) {
            throw new Problem(400, "only balance-sheet and income-statement can be given in one currency");
        }
        String currency = currencies.knows(given) ? given : given.toUpperCase(Locale.ROOT);
        if (!currencies.knows(currency)) {
            throw new Problem(400, "in names an unknown currency, " + given);
        }
        Upload upload = new Upload(call);
        return new ReportOptions.Conversion(
                currency,
                upload.readTable(
                        RatesFile.HEADINGS,
                        currencies,
                        file -> RatesFile.read(file, upload.options().decimalMark())));
    }
}
