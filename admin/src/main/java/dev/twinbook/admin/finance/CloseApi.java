package dev.twinbook.admin.finance;

import dev.twinbook.admin.jobs.JobStream;
import dev.twinbook.finance.close.ClosedDays;
import dev.twinbook.finance.close.DayCloser;
import dev.twinbook.finance.close.MonthCloser;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The admin port's calls that close a day or a month, and list the closed ones. */
public record CloseApi(LedgerAccess books, DayCloser closing, ClosedDays closes, MonthCloser months, ZoneId zone)
        implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/close", Scope.FINANCE, this::close);
        routes.post(
                "/v1/jobs/closes",
                Scope.READ_OR_FINANCE,
                call -> JobStream.answer(call, progress -> Map.of("closes", closes.all(), "months", months.all())));
    }

    private CompletableFuture<Answer> close(Call call) {
        call.allowOnly(List.of("day", "month", "zone"));
        FinanceQuery parameters = new FinanceQuery(call, books, zone);
        YearMonth month = parameters.month();
        if (month != null) {
            if (!parameters.zone().getRules().equals(zone.getRules())) {
                throw new Problem(400, "a month is closed in the ledger's zone, which is " + zone);
            }
            return JobStream.answer(call, progress -> months.close(parameters.caller(), month, progress));
        }
        LocalDate day = parameters.day();
        ZoneId in = parameters.zone();
        return JobStream.answer(call, progress -> closing.close(parameters.caller(), day, in, progress));
    }
}
