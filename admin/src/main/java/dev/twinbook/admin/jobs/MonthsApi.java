package dev.twinbook.admin.jobs;

import dev.twinbook.audit.Audits;
import dev.twinbook.finance.report.Days;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.projections.sql.TableMonth;
import dev.twinbook.projections.sql.TableMonths;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The admin port's calls that list, drop and rebuild months of the SQL tables. Each answers with the list. */
public record MonthsApi(Audits audits) implements Api {
    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/months", Scope.OPERATE, this::list);
        routes.post("/v1/jobs/months/drop", Scope.ADMIN, this::drop);
        routes.post("/v1/jobs/months/rebuild", Scope.OPERATE, this::rebuild);
    }

    private CompletableFuture<Answer> list(Call call) {
        call.allowOnly(List.of());
        return JobStream.answer(call, stream -> months());
    }

    private CompletableFuture<Answer> drop(Call call) {
        TableMonth before = month(call, "before");
        return JobStream.answer(
                call,
                stream -> Parameters.checked(() -> {
                    audits.dropMonths(before, stream);
                    return months();
                }));
    }

    private CompletableFuture<Answer> rebuild(Call call) {
        TableMonth from = month(call, "from");
        return JobStream.answer(call, stream -> {
            audits.rebuildMonths(from, stream);
            return months();
        });
    }

    private static TableMonth month(Call call, String parameter) {
        call.allowOnly(List.of(parameter));
        return new TableMonth(Parameters.checked(() -> Days.month(call.required(parameter))));
    }

    private Map<String, Object> months() {
        return Map.of(
                "city",
                audits.site().city(),
                "months",
                new TableMonths(audits.site().database()).list());
    }
}
