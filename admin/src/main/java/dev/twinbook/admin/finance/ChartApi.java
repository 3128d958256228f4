package dev.twinbook.admin.finance;

import static dev.twinbook.gateway.api.Parameters.checked;

import dev.twinbook.finance.chart.Chart;
import dev.twinbook.finance.chart.ChartFile;
import dev.twinbook.finance.chart.ChartRow;
import dev.twinbook.finance.close.ClosedCharts;
import dev.twinbook.finance.report.ChartChoice;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.routing.LedgerAccess;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;

/** The admin port's calls that show and replace the chart of accounts. */
public record ChartApi(LedgerAccess books, ClosedCharts charts, ZoneId zone) implements Api {
    private record Shown(String chart, Chart rows) {}

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/chart", Scope.READ_OR_FINANCE, Endpoint.blocking(this::show));
        routes.post("/v1/chart", Scope.FINANCE, Endpoint.blocking(this::set));
    }

    private Answer show(Call call) {
        call.allowOnly(List.of("month"));
        YearMonth month = new FinanceQuery(call, books, zone).month();
        return answer(charts.of(month == null ? null : month.atEndOfMonth()));
    }

    private Answer set(Call call) {
        call.allowOnly(Upload.TABLE_PARAMETERS);
        List<ChartRow> rows = new Upload(call).readTable(ChartFile.HEADINGS, books.currencies(), ChartFile::read);
        Chart chart = checked(() -> charts.store().set(new FinanceQuery(call, books, zone).caller(), rows));
        return answer(new ChartChoice(chart, null));
    }

    private static Answer answer(ChartChoice choice) {
        return Answer.json(new Shown(choice.title(), choice.chart()));
    }
}
