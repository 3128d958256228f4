package dev.twinbook.finance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.close.ClosedMonth;
import dev.twinbook.finance.close.MonthCloser;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.AccountSums;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.ReportOptions;
import dev.twinbook.finance.report.Reports.Kind;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.ledger.control.PeriodLock;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests date their entries in 2025, but for the one that closes months of 2020. */
@Tag("slow")
class DatedBooksTest {
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final Days DECEMBER = Days.of(YearMonth.of(2025, 12), ZoneOffset.UTC);
    private static final Days SINCE_DECEMBER = new Days(LocalDate.of(2026, 1, 1), null, ZoneOffset.UTC);

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    @Test
    void aStatementIsInDateOrderAndAddsUp() {
        BOOKS.open("USD", "s.x@a", "s.y@a");
        BOOKS.pay("s.x@a", "s.y@a", 1);
        pay("s.x@a", "s.y@a", 20, "2025-12-31", "accrual");
        pay("s.x@a", "s.y@a", 300, "2025-12-05", "early");
        pay("s.x@a", "s.y@a", 4_000, "2025-11-30", "november");
        BOOKS.must("reverse", "transfer", "accrual", "set", "a");
        AccountSelection y = AccountSelection.of("s.y@a");

        JsonNode all = json(Kind.STATEMENT, FinanceCity.ALL_TIME, DateBasis.EFFECTIVE, y);
        assertThat(all.get("entries").findValuesAsText("balance"))
                .containsExactly("4000", "4300", "4320", "4321", "4301");
        JsonNode december = json(Kind.STATEMENT, DECEMBER, DateBasis.EFFECTIVE, y);
        assertThat(december.get("by").asText()).isEqualTo("effective");
        assertThat(december.get("opening").asLong()).isEqualTo(4_000);
        assertThat(december.get("closing").asLong()).isEqualTo(4_320);
        assertThat(december.findValuesAsText("effective_on")).containsExactly("2025-12-05", "2025-12-31");
        JsonNode since = json(Kind.STATEMENT, SINCE_DECEMBER, DateBasis.EFFECTIVE, y);
        assertThat(since.at("/entries/1/reference").asText()).isEqualTo("accrual");
        assertThat(json(Kind.STATEMENT, DECEMBER, DateBasis.BOOKED, y).get("entries"))
                .isEmpty();
        assertThat(json(Kind.STATEMENT, SINCE_DECEMBER, DateBasis.BOOKED, y).get("entries"))
                .hasSize(5);
        assertThat(json(Kind.SETTLEMENT, DECEMBER, DateBasis.EFFECTIVE, y)
                        .at("/merchants/0/other")
                        .asLong())
                .isEqualTo(320);

        AccountSelection both = new AccountSelection(null, List.of(), "s.", "a");
        assertThat(json(Kind.JOURNAL, FinanceCity.ALL_TIME, DateBasis.EFFECTIVE, both)
                        .findValuesAsText("date"))
                .hasSize(10)
                .isSorted();
        assertThat(json(Kind.TRIAL_BALANCE, DECEMBER, DateBasis.EFFECTIVE, both)
                        .get("accounts")
                        .findValuesAsText("balance"))
                .containsExactly("-4320", "4320");
        assertThat(json(
                                Kind.TRIAL_BALANCE,
                                DECEMBER,
                                DateBasis.EFFECTIVE,
                                new AccountSelection(null, List.of(), "s.", "b"))
                        .get("accounts"))
                .isEmpty();
    }

    @Test
    void sumsByDayAgreeWithTheEntries() {
        BOOKS.open("USD", "r.x@a", "r.y@a");
        Random random = new Random(14);
        DaySums daySums = new DaySums(BOOKS.city.log, "a");
        long[] byDay = new long[8];
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 8; i++) {
                int day = 1 + random.nextInt(7);
                long amount = 1L + random.nextInt(1_000);
                pay(
                        "r.x@a",
                        "r.y@a",
                        amount,
                        "2025-12-0" + day,
                        UUID.randomUUID().toString());
                byDay[day] += amount;
            }
            BOOKS.pay("r.y@a", "r.x@a", 7);
            Period before = period(FinanceCity.ALL_TIME, DateBasis.EFFECTIVE);
            assertSums(before, byDay, 7L * (round + 1));
            // The table now goes beyond the period.
            pay("r.x@a", "r.y@a", 9, "2025-12-02", UUID.randomUUID().toString());
            period(FinanceCity.ALL_TIME, DateBasis.EFFECTIVE);
            assertThat(daySums.advance(BOOKS.city.site.database(), ZoneOffset.UTC, () -> false))
                    .isTrue();
            assertSums(before, byDay, 7L * (round + 1));
            byDay[2] += 9;
        }
        assertThat(daySums.isRight(BOOKS.city.site.database(), Progress.UNWATCHED))
                .isTrue();
        BOOKS.city.site.database().update("update books.day_sums set debit = debit + 1 where account = 'r.x@a'");
        assertThat(daySums.isRight(BOOKS.city.site.database(), Progress.UNWATCHED))
                .isFalse();
        BOOKS.city.site.database().call(connection -> {
            DaySums.clear(connection, "a");
            return true;
        });
        assertSums(period(FinanceCity.ALL_TIME, DateBasis.EFFECTIVE), byDay, 21);
    }

    private static void assertSums(Period period, long[] byDay, long paidBack) {
        BOOKS.reports.sums(period, AccountSelection.of("r.y@a"), sums -> {
            Map<LocalDate, Long> credits = new HashMap<>();
            sums.dailyMovements(
                    LocalDate.MIN,
                    LocalDate.of(2025, 12, 31),
                    each -> credits.put(each.day(), each.credit().longValue()));
            long balance = 0;
            for (int day = 1; day < byDay.length; day++) {
                LocalDate date = LocalDate.of(2025, 12, day);
                balance += byDay[day];
                List<AccountSums.Balance> found = new ArrayList<>();
                sums.balances(date, found::add);
                assertThat(found.stream()
                                .mapToLong(each -> each.amount().longValue())
                                .sum())
                        .isEqualTo(balance);
                assertThat(credits.getOrDefault(date, 0L)).isEqualTo(byDay[day]);
            }
            List<String> recent = new ArrayList<>();
            LocalDate today = LocalDate.now(ZoneOffset.UTC);
            sums.movements(today.minusDays(1), today, each -> recent.add(each.debit() + " " + each.credit()));
            return assertThat(recent).containsExactly(paidBack + " 0");
        });
    }

    @Test
    void whatRacesWithACloseIsRefusedOrInsideItsFigures() {
        BOOKS.open("EUR", "c.x@a", "c.y@a", "c.x@b", "c.y@b");
        MonthCloser closer = new MonthCloser(
                BOOKS.view,
                BOOKS.control,
                BOOKS.sender,
                BOOKS.reports,
                Optional::empty,
                ZoneOffset.UTC,
                InstantSource.system());
        assertThat(accrue("a", "2020-01-31").status()).isEqualTo(Status.ACCEPTED);
        CompletableFuture<Long> racing = CompletableFuture.supplyAsync(() -> {
            long accepted = 0;
            while (accrue("b", "2020-01-31").status() == Status.ACCEPTED) {
                accepted++;
            }
            return accepted;
        });
        ClosedMonth closed = closer.close(FinanceCity.CALLER, YearMonth.of(2020, 1), Progress.UNWATCHED);

        assertThat(closed.totals().at("/0/credit").asLong()).isEqualTo(1 + racing.join());
        assertThat(accrue("a", "2019-06-01").reason()).isEqualTo(Reason.PERIOD_CLOSED);
        assertThat(accrue("a", "2020-02-01").status()).isEqualTo(Status.ACCEPTED);
        assertThat(closer.close(FinanceCity.CALLER, YearMonth.of(2020, 1), Progress.UNWATCHED)
                        .closedAt())
                .isEqualTo(closed.closedAt());
        assertThatThrownBy(() -> closer.close(FinanceCity.CALLER, YearMonth.of(9000, 1), Progress.UNWATCHED))
                .hasMessageContaining("has not ended");

        // A Set that no close has reached takes the lock from the control Set.
        new PeriodLock(LocalDate.of(2020, 2, 29)).store(BOOKS.control, FinanceCity.CALLER);
        BOOKS.city.control.refresh();
        assertThat(accrue("b", "2020-02-29").reason()).isEqualTo(Reason.PERIOD_CLOSED);
    }

    private static Reply accrue(String set, String day) {
        return BOOKS.tryTo(
                "transfer",
                "from",
                "c.x@" + set,
                "to",
                "c.y@" + set,
                "amount",
                1,
                "currency",
                "EUR",
                "effective_on",
                day);
    }

    @Test
    void anEntryThatIsDatedBackIntoReconciledDaysIsMatched(@TempDir Path folder) throws IOException {
        BOOKS.open("USD", "till@a", "sales@a");
        pay("sales@a", "till@a", 100, "2025-12-01", "one");
        pay("sales@a", "till@a", 300, "2025-12-03", "three");
        pay("sales@a", "till@a", 900, "2025-12-01", "history");
        BOOKS.pay("sales@a", "till@a", 5);
        period(FinanceCity.ALL_TIME, DateBasis.EFFECTIVE);
        BOOKS.city.site.database().update("update books.entries set imported = true where command = 'history'");

        String first = "2025-12-01,one,1.00,10.00\n2025-12-02,two,2.00,12.00\n";
        assertThat(reconcile(folder, first).breaks()).hasSize(1);
        pay("sales@a", "till@a", 200, "2025-12-02", "two");
        assertThat(reconcile(folder, first).reconciled()).isTrue();
        assertThat(reconcile(folder, "2025-12-03,three,3.00,15.00\n").reconciled())
                .isTrue();
        pay("sales@a", "till@a", 50, "2025-12-01", "stray");
        ImportResult stray = reconcile(folder, first);
        assertThat(stray.breaks()).hasSize(1);
        assertThat(stray.proofs()).isNotEmpty().allMatch(proof -> proof.holds());
        BOOKS.city.site.database().update("update books.entries set imported = null where command = 'history'");
    }

    private static ImportResult reconcile(Path folder, String lines) throws IOException {
        return BOOKS.reconcile("till@a", folder, lines);
    }

    private static void pay(String from, String to, long amount, String day, String id) {
        BOOKS.must(
                "transfer",
                "id",
                id,
                "reference",
                id,
                "from",
                from,
                "to",
                to,
                "amount",
                amount,
                "currency",
                "USD",
                "effective_on",
                day);
    }

    private static Period period(Days days, DateBasis by) {
        return BOOKS.reports.calendar().period(days, by, Progress.UNWATCHED);
    }

    private static JsonNode json(Kind kind, Days days, DateBasis by, AccountSelection selection) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BOOKS.reports.write(kind, period(days, by), selection, ReportOptions.NONE, SheetFormat.JSON, out);
        return Json.read(out.toString(UTF_8), JsonNode.class);
    }
}
