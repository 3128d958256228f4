package dev.twinbook.finance;

import static dev.twinbook.finance.FinanceCity.ALL_TIME;
import static dev.twinbook.finance.report.Reports.Kind.JOURNAL;
import static dev.twinbook.finance.report.Reports.Kind.SETTLEMENT;
import static dev.twinbook.finance.report.Reports.Kind.STATEMENT;
import static dev.twinbook.finance.report.Reports.Kind.TRIAL_BALANCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.twinbook.finance.close.ClosedDay;
import dev.twinbook.finance.close.DayCloser;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Period;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Cause;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reply;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ReportsTest {
    private static final String AWKWARD = "=1+1 \"q\"; ½ 退款\r\n  x  1 USD ; date:9999-99-99 [1/99] \\ \u001b";
    private static final FinanceCity BOOKS = new FinanceCity();

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-08, America/New_York, 2026-03-08T05:00:00Z, PT23H",
        "2026-11-01, America/New_York, 2026-11-01T04:00:00Z, PT25H",
        "2018-11-04, America/Sao_Paulo, 2018-11-04T03:00:00Z, PT23H",
        "2011-12-30, Pacific/Apia, 2011-12-30T10:00:00Z, PT0H"
    })
    void aDayFollowsItsZonesClock(String day, ZoneId zone, Instant start, Duration length) {
        Days days = Days.parse(day, null, null, zone);
        assertThat(days.start()).contains(start);
        assertThat(days.end()).contains(start.plus(length));
    }

    @Test
    void sumsAreExactAndCurrenciesApart() {
        BOOKS.open("JPY", "big.w@a", "big.x@a", "big.y@b", "big.z@b");
        BOOKS.open("KWD", "big.k@a", "big.l@a");
        BOOKS.must("transfer", "from", "big.w@a", "to", "big.x@a", "amount", Long.MAX_VALUE, "currency", "JPY");
        BOOKS.must("transfer", "from", "big.y@b", "to", "big.z@b", "amount", Long.MAX_VALUE, "currency", "JPY");
        BOOKS.must("transfer", "from", "big.k@a", "to", "big.l@a", "amount", 100, "currency", "KWD");
        AccountSelection big = new AccountSelection(null, List.of("big."));

        JsonNode report = BOOKS.json(TRIAL_BALANCE, ALL_TIME, big);
        assertThat(report.get("accounts")).hasSize(6);
        assertThat(report.get("totals").findValuesAsText("debit")).containsExactly("18446744073709551614", "100");
        assertThat(BOOKS.text(TRIAL_BALANCE, ALL_TIME, big, SheetFormat.TEXT))
                .containsPattern("total +JPY +18446744073709551614 +18446744073709551614")
                .containsPattern("total +KWD +0.100 +0.100");
        assertThat(BOOKS.json(JOURNAL, ALL_TIME, big).findValuesAsText("account"))
                .hasSize(6)
                .allMatch(name -> name.startsWith("big."));
    }

    @Test
    void hledgerAgreesWhateverUsersWrite() throws Exception {
        List<String> names = List.of("商户:甲@a", ":x::y:@a", "-1.5@a", "2026-01-01@a");
        BOOKS.open("GOLD_9", names.toArray(String[]::new));
        Random random = new Random(1);
        Runnable trade = () -> IntStream.range(0, 12)
                .forEach(i -> BOOKS.must(
                        "transfer",
                        "from",
                        names.get(i % 4),
                        "to",
                        names.get((i + 1) % 4),
                        "amount",
                        1 + random.nextInt(3) * 1000L,
                        "currency",
                        "GOLD_9",
                        "reference",
                        AWKWARD,
                        "metadata",
                        Map.of(AWKWARD, AWKWARD)));
        trade.run();
        Days first = FinanceCity.endDay();
        trade.run();

        for (Days days : List.of(ALL_TIME, first, FinanceCity.dayAfter(first))) {
            for (AccountSelection selection : List.of(AccountSelection.ALL, AccountSelection.of(names.get(0)))) {
                Path journal = Files.write(
                        BOOKS.city.folder.resolve("journal"), BOOKS.bytes(JOURNAL, days, selection, SheetFormat.TEXT));
                hledger(journal, "check", "ordereddates");
                Map<String, BigDecimal> theirs = new HashMap<>();
                csv(hledger(journal, "balance", "--flat", "-N", "-O", "csv"))
                        .forEach(row -> theirs.put(
                                row.getField("account"),
                                new BigDecimal(row.getField("balance").replaceFirst(" .*", ""))));
                theirs.remove("other accounts");
                Map<String, BigDecimal> ours = new HashMap<>();
                BOOKS.json(TRIAL_BALANCE, days, selection)
                        .get("accounts")
                        .forEach(row -> ours.put(
                                row.get("account").asText(),
                                new BigDecimal(
                                        row.get("balance").bigIntegerValue().negate(),
                                        row.get("scale").asInt())));
                ours.values().removeIf(balance -> balance.signum() == 0);
                assertThat(theirs).isNotEmpty().isEqualTo(ours);
            }
        }
    }

    static String hledger(Path journal, String... words) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of("hledger", "-f", journal.toString()), Stream.of(words))
                        .toList());
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.redirectErrorStream(true).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(out).isZero();
        return out;
    }

    private static List<NamedCsvRecord> csv(String text) {
        return CsvReader.builder().ofNamedCsvRecord(text).stream().toList();
    }

    @Test
    void aStatementWaitsForTheTablesAndKeepsUsersText() {
        BOOKS.open("USD", "payer@a", "payee@a");
        BOOKS.pay("payer@a", "payee@a", 500);
        Days today = FinanceCity.dayAfter(FinanceCity.endDay());
        BOOKS.tablesHeldBack = true;
        Reply last = BOOKS.must(
                "transfer",
                "from",
                "payee@a",
                "to",
                "payer@a",
                "amount",
                120,
                "currency",
                "USD",
                "reference",
                AWKWARD,
                "metadata",
                Map.of("k", AWKWARD));
        BOOKS.reports.calendar().period(today, (step, done, total) -> BOOKS.tablesHeldBack &= !step.contains("SQL"));
        assertThat(BOOKS.tablesHeldBack).as("it waited").isFalse();

        AccountSelection payee = AccountSelection.of("payee@a");
        JsonNode report = BOOKS.json(STATEMENT, today, payee);
        assertThat(report.at("/cut/0/seq").asLong()).isEqualTo(last.seq());
        assertThat(Stream.of("/opening", "/entries/0/amount", "/closing")
                        .map(path -> report.at(path).asLong()))
                .containsExactly(500L, -120L, 380L);
        assertThat(Stream.of("/entries/0/reference", "/entries/0/metadata/k")
                        .map(path -> report.at(path).asText()))
                .containsOnly(AWKWARD);
        String csv = BOOKS.text(STATEMENT, today, payee, SheetFormat.CSV);
        assertThat(csv).startsWith("\uFEFF");
        assertThat(csv(csv.substring(1)))
                .extracting(
                        row -> row.getField("amount"), row -> row.getField("balance"), row -> row.getField("reference"))
                .containsExactly(tuple("", "5.00", ""), tuple("-1.20", "3.80", "'" + AWKWARD), tuple("", "3.80", ""));
        assertThat(BOOKS.text(STATEMENT, today, payee, SheetFormat.TEXT))
                .hasLineCount(6)
                .contains("½ 退款\\r\\n")
                .doesNotContain("\u001b");
    }

    @Test
    void aDayNeverHoldsAnArrivalWithoutItsDeparture() {
        BOOKS.open("USD", "sender@a", "receiver@b");
        // The arrival is stamped first, as where the receiver's clock is behind.
        Cause departure = new Cause("a", 1, BOOKS.city.site.books().headSeq("a") + 1, "c");
        BOOKS.send(Command.repeatable(
                "sys.arrival", "b", new BetweenSets.Deliver(Step.Kind.TRANSFER, "receiver@b", 70, "USD", departure)));
        Days day = FinanceCity.endDay();
        BOOKS.pay("sender@a", "receiver@b", 70);

        AccountSelection receiver = AccountSelection.of("receiver@b");
        assertThat(BOOKS.json(STATEMENT, day, receiver).get("entries")).isEmpty();
        assertThat(BOOKS.json(STATEMENT, FinanceCity.dayAfter(day), receiver).findValuesAsText("amount"))
                .containsExactly("70");
    }

    @Test
    void settlementFollowsFeesRefundsChargebacksAndPayouts() {
        BOOKS.open("USD", "shop@a", "buyer@a");
        order("held", 10_000, 300, "payer", "buyer@a");
        BOOKS.must("refund_order", "order", "held", "amount", 3333);
        order("undone", 700, 21, "payer", "buyer@a");
        BOOKS.must("refund_order", "order", "undone");
        order("card", 5000, 100, "channel", "bank");
        BOOKS.bankAnswers(Step.Outcome.SUCCEEDED);
        BOOKS.must("confirm_order", "order", "card");
        Days first = FinanceCity.endDay();

        BOOKS.must("confirm_order", "order", "held");
        BOOKS.must("refund_order", "order", "held", "amount", 3333);
        BOOKS.must("chargeback_order", "order", "card", "amount", 1000);
        BOOKS.must("refund_order", "order", "card", "amount", 500);
        BOOKS.bankAnswers(Step.Outcome.SUCCEEDED);
        BOOKS.pay("buyer@a", "shop@a", 9);
        for (Step.Outcome outcome : Step.Outcome.values()) {
            BOOKS.must(
                    "payout",
                    "account",
                    "shop@a",
                    "channel",
                    "bank",
                    "amount",
                    2000,
                    "currency",
                    "USD",
                    "destination",
                    "d");
            BOOKS.bankAnswers(outcome);
        }

        assertThat(figures(first)).containsExactly(0L, 15_700L, 4033L, 0L, 100L, 11_567L, 6667L, 0L, 0L, 4900L);
        assertThat(figures(FinanceCity.dayAfter(first)))
                .containsExactly(4900L, 0L, 3833L, 1000L, 91L, -4924L, -6667L, 9L, 2000L, 4652L);
        assertThat(figures(ALL_TIME))
                .containsExactly(0L, 15_700L, 7866L, 1000L, 191L, 6643L, 0L, 9L, 2000L, BOOKS.balance("shop@a"));
        assertThat(BOOKS.balance("sys.fees.USD@a")).isEqualTo(191);
    }

    private static void order(String name, long amount, long fee, String by, String whom) {
        BOOKS.must(
                "create_order",
                "order",
                name,
                "payee",
                "shop@a",
                "amount",
                amount,
                "currency",
                "USD",
                "fee",
                fee,
                "confirm_within",
                "PT1H");
        BOOKS.must("pay_order", "order", name, by, whom);
    }

    private static List<Long> figures(Days days) {
        JsonNode merchants = BOOKS.json(SETTLEMENT, days, AccountSelection.ALL).get("merchants");
        assertThat(merchants)
                .hasSize(1)
                .isEqualTo(BOOKS.json(SETTLEMENT, days, AccountSelection.of("shop@a"))
                        .get("merchants"));
        return Stream.of(
                        "opening",
                        "gross",
                        "refunds",
                        "chargebacks",
                        "fees",
                        "net",
                        "into_escrow",
                        "other",
                        "paid_out",
                        "still_owed")
                .map(name -> merchants.get(0).get(name).asLong())
                .toList();
    }

    @Test
    void aWrongTableDoesNotBalance() {
        BOOKS.open("USD", "wrong@b");
        Period now = BOOKS.reports.calendar().period(ALL_TIME, Progress.UNWATCHED);
        assertThat(BOOKS.reports.balances(now)).isTrue();
        String setBalance = "update books.accounts set balance = ? where account = 'wrong@b'";
        BOOKS.city.database.update(setBalance, 1);
        assertThat(BOOKS.reports.balances(now)).isFalse();
        assertThat(BOOKS.json(TRIAL_BALANCE, ALL_TIME, AccountSelection.ALL)
                        .get("balanced")
                        .asBoolean())
                .isFalse();
        BOOKS.city.database.update(setBalance, 0);
    }

    @Test
    void aClosedDayNeverChanges() {
        BOOKS.open("USD", "early@b", "late@b");
        BOOKS.pay("early@b", "late@b", 5);
        Days day = FinanceCity.dayEndingIn(Duration.ofHours(1));
        LocalDate date = requireNonNull(day.to());
        assertThatThrownBy(() -> closing(Duration.ZERO).close(FinanceCity.CALLER, date, day.zone(), Progress.UNWATCHED))
                .hasMessageContaining("has not ended");

        // A clock that is ahead stands for a writer whose clock is behind.
        DayCloser closing = closing(Duration.ofHours(2));
        ClosedDay close = closing.close(FinanceCity.CALLER, date, day.zone(), Progress.UNWATCHED);
        assertThat(close.cut()).isEqualTo(BOOKS.city.audits.cuts().heads().ofBooks());
        assertThat(close.openBreaks()).isOne();
        assertThat(close.totals())
                .isEqualTo(BOOKS.json(TRIAL_BALANCE, day, AccountSelection.ALL).get("totals"));
        Supplier<List<String>> all = () -> Stream.of(Reports.Kind.values())
                .filter(kind -> !kind.hasLines())
                .map(kind -> BOOKS.text(
                        kind,
                        day,
                        kind == STATEMENT ? AccountSelection.of("late@b") : AccountSelection.ALL,
                        SheetFormat.JSON))
                .toList();
        List<String> before = all.get();

        BOOKS.open("USD", "later@b");
        BOOKS.pay("later@b", "late@b", 11);
        assertThat(all.get()).isEqualTo(before);
        assertThat(Json.write(closing.close(FinanceCity.CALLER, date, day.zone(), Progress.UNWATCHED)))
                .isEqualTo(Json.write(close));
        assertThat(BOOKS.json(STATEMENT, FinanceCity.dayAfter(day), AccountSelection.of("late@b"))
                        .findValuesAsText("amount"))
                .containsExactly("11");
    }

    private static DayCloser closing(Duration ahead) {
        return new DayCloser(
                BOOKS.closes,
                BOOKS.control,
                BOOKS.reports,
                () -> List.of("a break"),
                InstantSource.offset(InstantSource.system(), ahead));
    }
}
