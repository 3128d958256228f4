package dev.twinbook.admin.finance;

import dev.twinbook.finance.close.ClosedCharts;
import dev.twinbook.finance.close.ClosedDays;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.ReportOptions;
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
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The reports. All that can refuse one comes before its first byte. */
public final class ReportApi implements Api {
    /** On a whole trial balance: true or false. */
    public static final String BALANCED = "twinbook-balanced";

    /** Half of a port's workers, so that long downloads leave room for other reads. */
    private static final int MAX_CONCURRENT = 4;

    private static final List<String> PARAMETERS = Stream.concat(
                    Stream.of(
                            "day",
                            "month",
                            "from",
                            "to",
                            "zone",
                            "by",
                            "account",
                            "prefix",
                            "exclude_prefix",
                            "set",
                            "format"),
                    ChartQuery.PARAMETERS.stream())
            .toList();
    private static final List<String> PARAMETERS_WITH_RATES =
            Stream.concat(PARAMETERS.stream(), Upload.TABLE_PARAMETERS.stream()).toList();

    private final LedgerAccess books;
    private final Reports reports;
    private final ClosedDays closes;
    private final ClosedCharts charts;
    private final ZoneId zone;
    private final AtomicInteger running = new AtomicInteger();

    public ReportApi(LedgerAccess books, Reports reports, ClosedDays closes, ClosedCharts charts, ZoneId zone) {
        this.charts = charts;
        this.closes = closes;
        this.books = books;
        this.reports = reports;
        this.zone = zone;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        Endpoint report = Endpoint.blocking(call -> {
            try {
                if (running.incrementAndGet() > MAX_CONCURRENT) {
                    throw new Problem(429, "this port is already making " + MAX_CONCURRENT + " reports");
                }
                return prepare(call);
            } finally {
                running.decrementAndGet();
            }
        });
        routes.byName().get("/v1/reports/{report}", Scope.READ, report);
        // A POST only reads as well. Its body is a file of exchange rates.
        routes.byName().post("/v1/reports/{report}", Scope.READ, report);
    }

    private Answer prepare(Call call) {
        call.allowOnly(call.query("in") == null ? PARAMETERS : PARAMETERS_WITH_RATES);
        FinanceQuery parameters = new FinanceQuery(call, books, zone);
        Kind kind = Parameters.choice("the report", call.path("report"), List.of(Kind.values()), Kind::title);
        SheetFormat format =
                Objects.requireNonNullElse(Parameters.constant(call, "format", SheetFormat.class), SheetFormat.JSON);
        Days asked = parameters.days();
        Days days = kind == Kind.BALANCE_SHEET ? new Days(null, asked.to(), asked.zone()) : asked;
        AccountSelection selection = parameters.selection();
        DateBasis defaultBasis = kind.hasLines() ? DateBasis.EFFECTIVE : closes.defaultBasis(days);
        DateBasis by = Objects.requireNonNullElse(Parameters.constant(call, "by", DateBasis.class), defaultBasis);
        if (kind.hasLines() && by != DateBasis.EFFECTIVE) {
            throw new Problem(400, kind.title() + " always goes by effective date");
        }
        boolean recorded = by == DateBasis.BOOKED && defaultBasis == DateBasis.BOOKED;
        ReportOptions options = new ChartQuery(call, kind, charts, books.currencies()).options(days, recorded);
        if (selection.account() != null) {
            requireAccount(selection.account());
        } else if (kind == Kind.STATEMENT) {
            throw new Problem(400, "a statement needs an account; the journal has every account's entries");
        }
        Period period = reports.calendar().period(days, by, Progress.UNWATCHED);
        Consumer<OutputStream> writer = out -> reports.write(kind, period, selection, options, format, out);
        Answer answer = (options.conversion() == null ? streamed(format, writer) : whole(format, writer))
                .with("x-content-type-options", "nosniff")
                .with("content-disposition", new ReportFileName(kind, selection, days, format).contentDisposition());
        return kind == Kind.TRIAL_BALANCE && selection.equals(AccountSelection.ALL)
                ? answer.with(BALANCED, Boolean.toString(reports.balances(period)))
                : answer;
    }

    private Answer streamed(SheetFormat format, Consumer<OutputStream> writer) {
        return Answer.streamed(format.contentType(), out -> {
            running.incrementAndGet();
            try {
                writer.accept(out);
            } finally {
                running.decrementAndGet();
            }
        });
    }

    /** For a short report that can be refused only once it is read, as for a missing rate. */
    private static Answer whole(SheetFormat format, Consumer<OutputStream> writer) {
        return Parameters.checked(() -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            writer.accept(out);
            return new Answer(200, format.contentType(), out.toByteArray());
        });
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
