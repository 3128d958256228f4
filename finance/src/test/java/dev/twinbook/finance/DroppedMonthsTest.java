package dev.twinbook.finance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.audit.AuditedCity;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.finance.chart.ChartStore;
import dev.twinbook.finance.close.ClosedCharts;
import dev.twinbook.finance.reconcile.Adjustments;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.Breaks;
import dev.twinbook.finance.reconcile.FolderImport;
import dev.twinbook.finance.reconcile.ImportOptions;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.ChartChoice;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.ReportOptions;
import dev.twinbook.finance.report.Reports.Kind;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.projections.past.PastReader;
import dev.twinbook.projections.query.BalanceHistory;
import dev.twinbook.projections.query.Place;
import dev.twinbook.projections.query.TransactionFilter;
import dev.twinbook.projections.query.TransactionQueries;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.EntryPage;
import dev.twinbook.projections.sql.EntryQuery;
import dev.twinbook.projections.sql.HistoryQueries;
import dev.twinbook.projections.sql.TableMonth;
import dev.twinbook.projections.sql.TableMonths;
import dev.twinbook.projections.sql.Term;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.event.Step;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Books of three months, of which the first two are dropped and rebuilt. */
@Tag("slow")
class DroppedMonthsTest {
    private static final YearMonth FIRST = YearMonth.of(2025, 11);
    private static final YearMonth SECOND = FIRST.plusMonths(1);
    private static final YearMonth KEPT = FIRST.plusMonths(2);

    @TempDir
    Path folder;

    private final FinanceCity books = startInThePast();
    private final Database database = books.city.database;

    private static FinanceCity startInThePast() {
        goTo(FIRST.atDay(10));
        return new FinanceCity(AuditedCity.withPostgresAlone());
    }

    @AfterEach
    void close() {
        LedgerClock.setLead(Duration.ZERO);
        books.close();
    }

    private static void goTo(LocalDate day) {
        LedgerClock.setLead(Duration.between(Instant.now(), day.atTime(12, 0).toInstant(ZoneOffset.UTC)));
    }

    private void fill() throws IOException {
        books.open("USD", "buyer@a", "shop@a", "idle@a", "till@a");
        books.pay("buyer@a", "idle@a", 7);
        payTill("early", 100, FIRST.atDay(2));
        payTill("one", 200, null);
        for (String order : List.of("spanning", "refunded")) {
            books.must(
                    "create_order",
                    "order",
                    order,
                    "payee",
                    "shop@a",
                    "amount",
                    1000,
                    "currency",
                    "USD",
                    "fee",
                    30,
                    "confirm_within",
                    "P80D");
            books.must("pay_order", "order", order, "payer", "buyer@a");
        }
        goTo(SECOND.atDay(10));
        books.pay("buyer@a", "shop@a", 11);
        goTo(KEPT.atDay(3));
        payTill("two", 300, null);
        books.must("confirm_order", "order", "spanning");
        books.open("USD", "late@a");
        books.pay("buyer@a", "late@a", 13);
        assertThat(reconcile(FIRST.atDay(10) + ",one,2.00,3.00", KEPT.atDay(3) + ",two,3.00,6.00")
                        .reconciled())
                .isTrue();
        goTo(KEPT.atDay(5));
        books.must("refund_order", "order", "refunded", "amount", 400);
        payTill("three", 400, null);
        goTo(KEPT.atDay(7));
    }

    @Test
    void whatNeedsADroppedMonthNamesTheCommandAndAllElseIsUnchanged() throws IOException {
        fill();
        Days third = Days.of(KEPT.atDay(3), ZoneOffset.UTC);
        Days all = new Days(null, KEPT.atDay(6), ZoneOffset.UTC);
        List<String> ofKeptDays = reportsOf(third);
        List<String> ofAllDays = reportsOf(all);
        List<String> balances = List.of(report(Kind.TRIAL_BALANCE, all), report(Kind.BALANCE_SHEET, all));
        List<String> rows = rows();
        assertThat(new DaySums(books.city.log, "a").advance(database, ZoneOffset.UTC, () -> false))
                .isTrue();

        assertThatThrownBy(() -> drop(KEPT.plusMonths(1))).hasMessageContaining(KEPT + " or earlier");
        drop(KEPT);
        assertThat(new TableMonths(database).list())
                .extracting(month -> month.month() + " " + month.dropped() + " " + (month.bytes() > 0))
                .containsExactly(FIRST + " true false", SECOND + " true false", KEPT + " false true");
        List<String> keptRows = rows();
        assertThat(keptRows).noneMatch(row -> row.contains("idle@a") || row.contains("early"));
        assertThat(reportsOf(third)).isEqualTo(ofKeptDays);
        assertThat(List.of(report(Kind.TRIAL_BALANCE, all), report(Kind.BALANCE_SHEET, all)))
                .isEqualTo(balances);
        for (Kind kind : Kind.values()) {
            Days days = new Days(kind == Kind.BALANCE_SHEET ? null : SECOND.atDay(2), SECOND.atDay(20), ZoneOffset.UTC);
            assertNeeds(SECOND, () -> report(kind, days));
        }
        assertNeeds(FIRST, () -> report(Kind.SETTLEMENT, Days.of(KEPT.atDay(5), ZoneOffset.UTC)));
        assertQueriesSaySo();
        assertBalancesStartWithTheKeptMonths();
        assertThat(reconcile(KEPT.atDay(5) + ",three,4.00,10.00").reconciled()).isTrue();
        assertNeeds(FIRST, () -> reconcile(FIRST.atDay(2) + ",early,1.00,1.00"));

        assertThat(findings()).isEmpty();
        books.city.audits.rebuild(List.of(Rebuild.Store.SQL), Progress.UNWATCHED);
        assertThat(rows()).isEqualTo(keptRows);

        books.city.audits.rebuildMonths(new TableMonth(SECOND), Progress.UNWATCHED);
        assertNeeds(FIRST, () -> report(Kind.JOURNAL, all));
        books.city.audits.rebuildMonths(new TableMonth(FIRST.minusYears(1)), Progress.UNWATCHED);
        assertThat(rows()).isEqualTo(rows);
        assertThat(reportsOf(all)).isEqualTo(ofAllDays);
        assertThat(findings()).isEmpty();
    }

    @Test
    void anImportSaysWhichMonthsItsSuggestionsLack() throws IOException {
        books.open("USD", "shop@a");
        books.must("create_order", "order", "card", "payee", "shop@a", "amount", 4_000, "currency", "USD");
        books.must("pay_order", "order", "card", "channel", "bank");
        books.bankAnswers(Step.Outcome.SUCCEEDED);
        LocalDate day = KEPT.plusMonths(1).atDay(20);
        goTo(day);
        books.open("USD", "late@a");
        books.reports.calendar().period(FinanceCity.ALL_TIME, Progress.UNWATCHED);

        drop(KEPT);
        ImportResult without = tryChargeback(day);
        assertThat(without.breaks()).extracting(BreakView::command).containsOnlyNulls();
        assertThat(without.notes()).anyMatch(note -> note.endsWith("'twinbook months rebuild --from " + FIRST + "'"));

        books.city.audits.rebuildMonths(new TableMonth(FIRST), Progress.UNWATCHED);
        ImportResult with = tryChargeback(day);
        assertThat(with.breaks()).anyMatch(each -> each.command() != null);
        assertThat(with.notes()).noneMatch(note -> note.contains("dropped"));
    }

    private ImportResult tryChargeback(LocalDate day) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bank.csv"), "date,reference,amount,description\n" + day + ",card,-25.00,Chargeback\n");
        Subject subject = new Subject("bank", null);
        ReconciliationSources sources = books.sources(Set.of("bank"));
        Breaks breaks = new Breaks(
                sources, new Adjustments(books.sender, books.city.site.writers(), books.reader), LedgerClock::now);
        try (StatementFolder files = new StatementFolder(
                new StatementFolder.Reading(StatementProfile.NONE, books.currencies, "USD", 1 << 20))) {
            files.addFile(file, "bank.csv", "bank.csv");
            return new FolderImport(
                            sources.of(subject, FinanceCity.CALLER),
                            files,
                            "bank.csv",
                            name -> new ImportRequest(name, null, null, null, null, false, true),
                            new FolderImport.Limits(1_000, 1_000),
                            LedgerClock::now)
                    .booking(breaks.booker(subject, FinanceCity.CALLER), new ImportOptions(List.of(), false, List.of()))
                    .run()
                    .latest();
        }
    }

    private void assertBalancesStartWithTheKeptMonths() {
        Instant since = new TableMonth(KEPT).start();
        BalanceHistory till = BalanceHistory.read(database, "till@a", Instant.EPOCH);
        assertThat(till.balances()).extracting(BalanceHistory.Point::balance).containsExactly(300L, 600L, 1_000L);
        assertThat(till.omitted()).endsWith("'twinbook months rebuild --from " + FIRST + "'");
        assertThat(BalanceHistory.read(database, "idle@a", since.plusSeconds(1)))
                .isEqualTo(new BalanceHistory(List.of(new BalanceHistory.Point(since, 7)), null));
        assertThat(BalanceHistory.read(database, "late@a", Instant.EPOCH).omitted())
                .isNull();
    }

    private void assertQueriesSaySo() {
        HistoryQueries history = new HistoryQueries(database);
        assertNeeds(FIRST, () -> history.entries(EntryQuery.parse("buyer@a", null, null, null, null, null)));
        assertNeeds(FIRST, () -> history.orderEvents("spanning@a", 0, 10));
        assertThat(history.entries(EntryQuery.parse("late@a", null, null, null, null, null))
                        .entries())
                .hasSize(1);
        EntryPage newest = history.entries(EntryQuery.parse("till@a", null, null, null, "newest", null));
        assertThat(newest.entries()).extracting(EntryPage.Line::command).containsExactly("three", "two");
        assertNeeds(FIRST, () -> history.entries(EntryQuery.parse("till@a", null, null, null, null, newest.next())));

        TransactionQueries transactions = new TransactionQueries(database);
        TransactionFilter ofOrder = new TransactionFilter(
                FinanceCity.CALLER, List.of(new Term(Term.ORDER, "spanning@a")), null, null, null, null);
        TransactionQueries.Matches found = transactions.find(List.of("a"), ofOrder, null, 10);
        assertThat(found.transactions()).hasSize(1);
        assertThat(found.more()).isTrue();
        assertNeeds(
                FIRST,
                () -> transactions.find(
                        List.of("a"), ofOrder, Place.of(found.transactions().get(0)), 10));
        assertThat(new PastReader(database)
                        .account("idle@a", books.city.site.books().headSeq("a"))
                        .orElseThrow()
                        .balance())
                .isEqualTo(7);
    }

    private static void assertNeeds(YearMonth month, ThrowingCallable work) {
        assertThatThrownBy(work).hasMessageEndingWith("run 'twinbook months rebuild --from " + month + "'");
    }

    private void drop(YearMonth before) {
        books.city.audits.dropMonths(new TableMonth(before), Progress.UNWATCHED);
    }

    private List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        books.city.audits.audit(true, true, Progress.UNWATCHED, findings::add);
        return findings;
    }

    private List<String> rows() {
        return database.query("""
                select e::text from books.entries e union all select e::text from books.order_events e
                union all select e::text from books.other_events e union all select e::text from books.order_parts e order by 1""", row -> row.getString(1));
    }

    private List<String> reportsOf(Days days) {
        return Stream.of(Kind.values())
                .map(kind -> report(kind, kind == Kind.BALANCE_SHEET ? new Days(null, days.to(), days.zone()) : days))
                .toList();
    }

    private String report(Kind kind, Days days) {
        ChartChoice chart = new ClosedCharts(new ChartStore(books.view, books.control)).current();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        books.reports.write(
                kind,
                books.reports.calendar().period(days, DateBasis.EFFECTIVE, Progress.UNWATCHED),
                kind == Kind.STATEMENT ? AccountSelection.of("shop@a") : AccountSelection.ALL,
                kind.hasLines() ? new ReportOptions(chart, null, null) : ReportOptions.NONE,
                SheetFormat.JSON,
                out);
        return out.toString(StandardCharsets.UTF_8);
    }

    private void payTill(String id, long amount, @Nullable LocalDate day) {
        books.must(
                "transfer",
                "id",
                id,
                "reference",
                id,
                "from",
                "buyer@a",
                "to",
                "till@a",
                "amount",
                amount,
                "currency",
                "USD",
                "effective_on",
                day == null ? null : day.toString());
    }

    private ImportResult reconcile(String... lines) throws IOException {
        return books.reconcile("till@a", folder, String.join("\n", lines) + "\n");
    }
}
