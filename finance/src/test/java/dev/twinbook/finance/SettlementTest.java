package dev.twinbook.finance;

import static dev.twinbook.finance.FinanceCity.CALLER;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.audit.AuditedCity;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.settlement.Destination;
import dev.twinbook.finance.settlement.DestinationChange;
import dev.twinbook.finance.settlement.DestinationFile;
import dev.twinbook.finance.settlement.Destinations;
import dev.twinbook.finance.settlement.MerchantResult;
import dev.twinbook.finance.settlement.MerchantResult.Outcome;
import dev.twinbook.finance.settlement.Payouts;
import dev.twinbook.finance.settlement.Settlement;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Step;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SettlementTest {
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final Payouts PAYOUTS = new Payouts(BOOKS.sender, BOOKS.city.site.writers(), BOOKS.reader);
    private static final Destinations DESTINATIONS =
            new Destinations(BOOKS.view, BOOKS.control, PAYOUTS, BOOKS.city.site.sets(), BOOKS.currencies);
    private static final Settlement SETTLEMENT =
            new Settlement(BOOKS.view, BOOKS.control, PAYOUTS, BOOKS.reports, BOOKS.currencies, InstantSource.system());

    @BeforeAll
    static void openPayer() {
        BOOKS.open("USD", "payer@a");
    }

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    private static List<Destination> merchant(String account, long owed) {
        BOOKS.open("USD", account);
        BOOKS.pay("payer@a", account, owed);
        DESTINATIONS.register(CALLER, List.of(DestinationChange.of(account, "bank", "its account")), false);
        return registered(account);
    }

    private static List<Destination> registered(String account) {
        return DESTINATIONS.all().stream()
                .filter(each -> each.account().equals(account))
                .toList();
    }

    /** The bank answers while the run waits for it. */
    private static Progress bank(Step.Outcome answer) {
        return (step, done, total) -> {
            if (step.equals("pausing")) {
                BOOKS.bankAnswers(answer);
            }
        };
    }

    private static MerchantResult settle(List<Destination> merchant, Days day, Step.Outcome answer) {
        return SETTLEMENT
                .settle(CALLER, () -> merchant, requireNonNull(day.to()), day.zone(), bank(answer))
                .get(0);
    }

    private static MerchantResult plan(List<Destination> merchant, Days day) {
        return SETTLEMENT
                .plan(merchant, requireNonNull(day.to()), day.zone(), Progress.UNWATCHED)
                .get(0);
    }

    @Test
    void paysWhatIsOwedOnceAndAnewOnlyAfterARefusal() {
        List<Destination> shop = merchant("shop@a", 1000);
        Days day = FinanceCity.endDay();
        BOOKS.pay("payer@a", "shop@a", 5000);
        BOOKS.must(
                "payout", "account", "shop@a", "channel", "bank", "amount", 300, "currency", "USD", "destination", "d");
        assertThat(plan(shop, day))
                .extracting(MerchantResult::outcome, MerchantResult::amount)
                .containsExactly(Outcome.WOULD_PAY, 700L);
        assertThat(BOOKS.balance("shop@a")).isEqualTo(5700);

        assertThat(settle(shop, day, Step.Outcome.FAILED))
                .extracting(MerchantResult::outcome, MerchantResult::amount)
                .containsExactly(Outcome.REFUSED, 700L);
        assertThat(settle(shop, day, Step.Outcome.SUCCEEDED))
                .extracting(MerchantResult::outcome, MerchantResult::amount)
                .containsExactly(Outcome.PAID, 1000L);
        assertThat(settle(shop, day, Step.Outcome.SUCCEEDED).outcome()).isEqualTo(Outcome.ALREADY_PAID);
        assertThat(BOOKS.balance("shop@a")).isEqualTo(5000);
    }

    @Test
    void aSilentSetOrALostAccountHoldsUpNoOtherMerchant() {
        AtomicInteger waits = new AtomicInteger();
        FreshReader reader = new FreshReader() {
            @Override
            public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
                if (set.equals("b")) {
                    waits.incrementAndGet();
                    return CompletableFuture.failedFuture(new UnavailableException("b has no writer"));
                }
                return BOOKS.city.site.writers().read(set, table, key);
            }
        };
        Settlement settlement = new Settlement(
                BOOKS.view,
                BOOKS.control,
                new Payouts(BOOKS.sender, reader, BOOKS.reader),
                BOOKS.reports,
                BOOKS.currencies,
                InstantSource.system());
        merchant("last@a", 1000);
        List<Destination> merchants = Stream.of("one@b", "two@b", "lost@a", "last@a")
                .map(account -> new Destination(account, "bank", "d"))
                .toList();
        Days day = FinanceCity.dayEndingIn(Duration.ofHours(1));

        assertThat(settlement.settle(
                        CALLER, () -> merchants, requireNonNull(day.to()), day.zone(), bank(Step.Outcome.SUCCEEDED)))
                .extracting(MerchantResult::outcome)
                .containsExactly(Outcome.UNREACHABLE, Outcome.UNREACHABLE, Outcome.REFUSED, Outcome.PAID);
        assertThat(waits).hasValue(1);
        assertThat(BOOKS.balance("last@a")).isZero();
    }

    private static List<Destination> terms(String account, String reserve, String delay, String minimum) {
        DESTINATIONS.register(
                CALLER,
                List.of(new DestinationChange(null, account, "bank", "d", "Ann", reserve, delay, minimum)),
                false);
        return registered(account);
    }

    private static void sell(String payee, String order, long amount) {
        BOOKS.must("create_order", "order", order, "payee", payee, "amount", amount, "currency", "USD");
        BOOKS.must("pay_order", "order", order, "payer", "payer@a");
    }

    @Test
    void termsKeepBackAReserveRecentMoneyAndSmallAmounts() {
        merchant("terms@a", 500);
        sell("terms@a", "terms-sale", 1001);
        Days day = FinanceCity.dayEndingIn(Duration.ofHours(1));
        assertThat(plan(terms("terms@a", "10%:P30D", null, null), day))
                .extracting(result -> result.reserved().longValue(), MerchantResult::amount)
                .containsExactly(101L, 1400L);
        assertThat(plan(terms("terms@a", null, null, "14.01"), day).outcome()).isEqualTo(Outcome.BELOW_MINIMUM);
        assertThat(plan(terms("terms@a", null, null, "1400"), day).amount()).isEqualTo(1400);
        assertThat(plan(terms("terms@a", null, "P2D", null), day))
                .extracting(result -> result.delayed().longValue(), MerchantResult::outcome)
                .containsExactly(1400L, Outcome.NOTHING_AVAILABLE);
        assertThat(plan(terms("terms@a", "0", "none", "0"), day).amount()).isEqualTo(1501);
    }

    @Test
    void aReturnedPayoutIsPaidAgainWithoutItsDelay() {
        List<Destination> shop = merchant("returned@a", 1000);
        Days day = FinanceCity.dayEndingIn(Duration.ofHours(1));
        String payout = settle(shop, day, Step.Outcome.SUCCEEDED).command();
        Instant paid = Instant.now();
        AuditedCity.soon().until(() -> Instant.now().isAfter(paid.plusMillis(5)));
        BOOKS.must("return_payout", "payout", payout, "set", "a", "fee", 30);
        BOOKS.pay("payer@a", "returned@a", 50);

        JsonNode row = BOOKS.json(Reports.Kind.SETTLEMENT, FinanceCity.ALL_TIME, AccountSelection.of("returned@a"))
                .at("/merchants/0");
        assertThat(Stream.of("paid_out", "other").map(name -> row.get(name).asLong()))
                .containsExactly(0L, 1020L);
        // The delay reaches back to just after the first payout.
        Instant now = Instant.now();
        Settlement atNow = new Settlement(
                BOOKS.view, BOOKS.control, PAYOUTS, BOOKS.reports, BOOKS.currencies, InstantSource.fixed(now));
        List<Destination> delayed = terms(
                "returned@a",
                null,
                Duration.ofMillis(Duration.between(paid, now).toMillis()).toString(),
                null);
        assertThat(atNow.plan(delayed, requireNonNull(day.to()), day.zone(), Progress.UNWATCHED)
                        .get(0))
                .extracting(MerchantResult::outcome, MerchantResult::amount)
                .containsExactly(Outcome.WOULD_PAY, 970L);
    }

    @Test
    void aFileOfDestinationsIsCheckedWholeFirst(@TempDir Path folder) throws IOException {
        BOOKS.open("USD", "row1@a", "row2@a");
        Path file = folder.resolve("merchants.csv");
        String good = "Account;IBAN;Name;Minimum\nrow1@a;d1;Müller;25,50\nrow2@a;d2;;\n";
        Files.writeString(file, good + "row3@a;d3;;\n");
        assertThatThrownBy(() -> DESTINATIONS.register(
                        CALLER, DestinationFile.read(file, "bank").changes(), false))
                .hasMessageContaining("line 4: there is no account row3@a");
        assertThat(registered("row1@a")).isEmpty();

        Files.writeString(file, good);
        List<DestinationChange> changes = DestinationFile.read(file, "bank").changes();
        assertThat(DESTINATIONS.register(CALLER, changes, false).changed()).isEqualTo(2);
        assertThat(DESTINATIONS.register(CALLER, changes, false).changed()).isZero();
        assertThat(registered("row1@a"))
                .containsExactly(new Destination("row1@a", "bank", "d1", "Müller", null, null, 2550L, 2));
    }

    @Test
    void paysNoMoreThanIsAvailable() {
        List<Destination> shop = merchant("holder@a", 1000);
        BOOKS.must("hold", "hold", "h", "from", "holder@a", "to", "payer@a", "amount", 400, "currency", "USD");
        MerchantResult settled = settle(shop, FinanceCity.dayEndingIn(Duration.ofHours(1)), Step.Outcome.SUCCEEDED);
        assertThat(settled)
                .extracting(MerchantResult::owed, MerchantResult::amount)
                .containsExactly(BigInteger.valueOf(1000), 600L);
        assertThat(BOOKS.balance("holder@a")).isEqualTo(400);
    }

    @Test
    void aDestinationThatChangesWhileARunWaitsForItsTurnIsTheOnePaid() throws Exception {
        merchant("moved@a", 1000);
        Days day = FinanceCity.dayEndingIn(Duration.ofHours(1));
        LocalDate date = requireNonNull(day.to());
        CompletableFuture<Boolean> waiting = new CompletableFuture<>();
        // A clock that is ahead must not take the first run's lock for lapsed.
        Settlement ahead = new Settlement(
                BOOKS.view,
                BOOKS.control,
                PAYOUTS,
                BOOKS.reports,
                BOOKS.currencies,
                InstantSource.offset(InstantSource.system(), Duration.ofMinutes(10)));
        FutureTask<List<MerchantResult>> second = new FutureTask<>(() ->
                ahead.settle(CALLER, () -> registered("moved@a"), date, day.zone(), (step, done, total) -> {
                    waiting.complete(true);
                    bank(Step.Outcome.SUCCEEDED).at(step, done, total);
                }));
        SETTLEMENT.settle(
                CALLER,
                () -> {
                    new Thread(second).start();
                    waiting.join();
                    DESTINATIONS.register(
                            CALLER, List.of(DestinationChange.of("moved@a", "bank", "its new account")), false);
                    return List.of();
                },
                date,
                day.zone(),
                Progress.UNWATCHED);
        assertThat(second.get().get(0))
                .extracting(MerchantResult::outcome, MerchantResult::destination)
                .containsExactly(Outcome.PAID, "its new account");
    }

    @Test
    void runsOfTwoDaysAtOncePayEachCentOnce() throws Exception {
        List<Destination> shop = merchant("raced@a", 1000);
        Days first = FinanceCity.endDay();
        BOOKS.pay("payer@a", "raced@a", 50);
        Days second = FinanceCity.dayAfter(first);
        ExecutorService runners = Executors.newCachedThreadPool();
        long sent = 0;
        for (Future<MerchantResult> run : runners.invokeAll(Stream.of(first, second, first, second, first, second)
                .<Callable<MerchantResult>>map(day -> () -> settle(shop, day, Step.Outcome.SUCCEEDED))
                .toList())) {
            sent += run.get().amount();
        }
        runners.shutdown();
        assertThat(sent).isEqualTo(1050);
        assertThat(BOOKS.balance("raced@a")).isZero();
    }

    @Test
    void theReportExplainsEveryCentOfRandomOrders() {
        BOOKS.open("KWD", "random@a", "buyer@a");
        Random random = new Random(6);
        for (int i = 0; i < 12; i++) {
            String order = "random" + i;
            Object[] terms = {
                "order",
                order,
                "payee",
                "random@a",
                "amount",
                1000,
                "currency",
                "KWD",
                "fee",
                random.nextInt(1001),
                "confirm_within",
                "PT1H"
            };
            BOOKS.must("create_order", i % 4 == 0 ? Arrays.copyOf(terms, terms.length - 2) : terms);
            BOOKS.must("pay_order", "order", order, i % 3 == 0 ? "payer" : "channel", i % 3 == 0 ? "buyer@a" : "bank");
        }
        BOOKS.bankAnswers(Step.Outcome.SUCCEEDED);
        for (int i = 0; i < 60; i++) {
            String order = "random" + random.nextInt(12);
            switch (random.nextInt(8)) {
                case 0 -> BOOKS.tryTo("confirm_order", "order", order);
                case 1 -> BOOKS.tryTo("refund_order", "order", order);
                case 2, 3 -> BOOKS.tryTo("chargeback_order", "order", order, "amount", random.nextInt(1, 400));
                default -> BOOKS.tryTo("refund_order", "order", order, "amount", random.nextInt(1, 400));
            }
            BOOKS.bankAnswers(random.nextInt(4) == 0 ? Step.Outcome.FAILED : Step.Outcome.SUCCEEDED);
        }

        JsonNode row = BOOKS.json(Reports.Kind.SETTLEMENT, FinanceCity.ALL_TIME, AccountSelection.of("random@a"))
                .at("/merchants/0");
        assertThat(Stream.of("gross", "fees", "into_escrow", "other", "still_owed")
                        .map(name -> row.get(name).asLong()))
                .containsExactly(
                        12_000L,
                        BOOKS.balance("sys.fees.KWD@a"),
                        BOOKS.balance("sys.escrow.KWD@a"),
                        0L,
                        BOOKS.balance("random@a"));
        assertThat(Stream.of("refunds", "chargebacks", "into_escrow"))
                .allMatch(name -> row.get(name).asLong() > 0);
    }

    @Test
    void eachPayeeOfABasketHasItsOwnFigures() {
        BOOKS.open("CHF", "first@a", "second@a", "cut@a");
        List<Map<String, Object>> parts = Stream.of("first", "second")
                .map(name -> Map.of(
                        "part",
                        name,
                        "payee",
                        name + "@a",
                        "amount",
                        1000,
                        "fees",
                        List.of(Map.of("to", "cut@a", "amount", 100))))
                .toList();
        BOOKS.must("create_order", "order", "cart", "currency", "CHF", "confirm_within", "PT1H", "parts", parts);
        BOOKS.must("pay_order", "order", "cart", "channel", "bank");
        BOOKS.bankAnswers(Step.Outcome.SUCCEEDED);
        String won = BOOKS.must("chargeback_order", "order", "cart", "part", "second", "amount", 300, "fee", 15)
                .id();
        BOOKS.must("chargeback_order", "order", "cart", "part", "second", "amount", 200);
        BOOKS.must("confirm_order", "order", "cart");
        BOOKS.must("reverse_chargeback", "chargeback", won);

        Map.of("first@a", List.of(1000L, 0L, 100L, 0L, 0L, 900L), "second@a", List.of(1000L, 200L, 80L, 0L, -15L, 705L))
                .forEach((payee, figures) -> {
                    JsonNode row = BOOKS.json(Reports.Kind.SETTLEMENT, FinanceCity.ALL_TIME, AccountSelection.of(payee))
                            .at("/merchants/0");
                    assertThat(Stream.of("gross", "chargebacks", "fees", "into_escrow", "other", "still_owed")
                                    .map(name -> row.get(name).asLong()))
                            .isEqualTo(figures);
                });
    }

    @Test
    void refusesWhatItMustNotDo() {
        List<Destination> shop = merchant("paused@a", 1000);
        Days today = FinanceCity.dayEndingIn(Duration.ofHours(1));
        assertThatThrownBy(() -> plan(shop, FinanceCity.dayAfter(today))).hasMessageContaining("has not begun");
        assertThatThrownBy(() ->
                        DESTINATIONS.register(CALLER, List.of(DestinationChange.of("paused@a", "nowhere", "d")), false))
                .hasMessageContaining("channel");
        assertThatThrownBy(() ->
                        DESTINATIONS.register(CALLER, List.of(DestinationChange.of("nobody@a", "bank", "d")), false))
                .hasMessageContaining("no account");

        BOOKS.send(Command.repeatable("sys.pause", Names.CONTROL_SET, Pause.begin(Instant.now(), "restored")));
        assertThatThrownBy(() -> settle(shop, today, Step.Outcome.SUCCEEDED)).hasMessageContaining("paused");
        assertThat(BOOKS.balance("paused@a")).isEqualTo(1000);
        Pause.resume(BOOKS.control, CALLER, Instant.now(), "checked");
        assertThat(settle(shop, today, Step.Outcome.SUCCEEDED).outcome()).isEqualTo(Outcome.PAID);
    }
}
