package dev.twinbook.admin.finance;

import dev.twinbook.finance.close.ClosedDays;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.report.Reports.Kind;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.EnumNames;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** The reports. All that can refuse one comes before its first byte. */
public final class ReportApi implements Api {
    /** On a whole trial balance: true or false. */
    public static final String BALANCED = "twinbook-balanced";

    /** Half of a port's workers, so that long downloads leave room for other reads. */
    private static final int MAX_CONCURRENT = 4;

    private final LedgerAccess books;
    private final Reports reports;
    private final ClosedDays closes;
    private final ZoneId zone;
    private final AtomicInteger running = new AtomicInteger();

    public ReportApi(LedgerAccess books, Reports reports, ClosedDays closes, ZoneId zone) {
        this.closes = closes;
        this.books = books;
        this.reports = reports;
        this.zone = zone;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/reports/{report}", Scope.READ, Endpoint.blocking(call -> {
            try {
                if (running.incrementAndGet() > MAX_CONCURRENT) {
                    throw new Problem(429, "this port is already making " + MAX_CONCURRENT + " reports");
                }
                return prepare(call);
            } finally {
                running.decrementAndGet();
            }
        }));
    }

    private Answer prepare(Call call) {
        call.allowOnly(List.of(
                "day", "month", "from", "to", "zone", "by", "account", "prefix", "exclude_prefix", "set", "format"));
        FinanceQuery parameters = new FinanceQuery(call, books, zone);
        Kind kind = Parameters.choice("the report", call.path("report"), List.of(Kind.values()), Kind::title);
        SheetFormat format =
                Objects.requireNonNullElse(Parameters.constant(call, "format", SheetFormat.class), SheetFormat.JSON);
        Days days = parameters.days();
        AccountSelection selection = parameters.selection();
        DateBasis by = Objects.requireNonNullElseGet(
                Parameters.constant(call, "by", DateBasis.class), () -> closes.defaultBasis(days));
        if (selection.account() != null) {
            requireAccount(selection.account());
        } else if (kind == Kind.STATEMENT) {
            throw new Problem(400, "a statement needs an account; the journal has every account's entries");
        }
        Period period = reports.calendar().period(days, by, Progress.UNWATCHED);
        Answer answer = Answer.streamed(format.contentType(), out -> {
                    running.incrementAndGet();
                    try {
                        reports.write(kind, period, selection, format, out);
                    } finally {
                        running.decrementAndGet();
                    }
                })
                .with("x-content-type-options", "nosniff");
        if (format == SheetFormat.CSV || format == SheetFormat.XLSX) {
            answer = answer.with(
                    "content-disposition", "attachment; filename=" + kind.title() + "." + EnumNames.of(format));
        }
        return kind == Kind.TRIAL_BALANCE && selection.equals(AccountSelection.ALL)
                ? answer.with(BALANCED, Boolean.toString(reports.balances(period)))
                : answer;
    }

    private void requireAccount(String account) {
        if (reports.versionOf(account) == 0) {
            // It may be too new for the tables.
            reports.calendar().period(new Days(null, null, zone), Progress.UNWATCHED);
            if (reports.versionOf(account) == 0) {
                throw new Problem(404, "there is no account " + account);
            }
        }
    }
}
