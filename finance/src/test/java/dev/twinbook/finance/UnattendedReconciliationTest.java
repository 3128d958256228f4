package dev.twinbook.finance;

import static dev.twinbook.finance.FinanceCity.CALLER;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.reconcile.Adjustments;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.Breaks;
import dev.twinbook.finance.reconcile.FolderImport;
import dev.twinbook.finance.reconcile.FolderResult;
import dev.twinbook.finance.reconcile.ImportOptions;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.Proof;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Step;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts with two tills of one bank account: sale A of 100.00 in the first, and B of 50.00 in the second. */
@Tag("slow")
class UnattendedReconciliationTest {
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final ReconciliationSources SOURCES = new ReconciliationSources(
            BOOKS.city.site.database(),
            () -> BOOKS.reports.calendar().period(FinanceCity.ALL_TIME, Progress.UNWATCHED),
            BOOKS.view,
            BOOKS.control,
            new ReconciliationSources.Settings(ZoneOffset.UTC, Map.of(), Set.of("bank")));
    private static final Breaks BREAKS = breaks(BOOKS.sender);
    private static final ImportOptions PLAIN = new ImportOptions(List.of(), false, List.of());
    private static final AtomicInteger TESTS = new AtomicInteger();
    private static final String HEADINGS = "date,reference,amount,fee,description";
    private static final String[] SALES = {"A,100.00,3.00,", "B,50.00,2.00,"};

    private final int number = TESTS.incrementAndGet();
    private final String first = "first" + number + "@a";
    private final String second = "second" + number + "@a";
    private final String fees = "fees" + number + "@a";
    private final String world = "world" + number + "@a";
    private final ImportOptions withFees = new ImportOptions(List.of(fees), false, List.of());
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private final Path file;
    private Subject subject = new Subject(null, second + "," + first);

    UnattendedReconciliationTest(@TempDir Path folder) {
        file = folder.resolve("bank.csv");
    }

    @BeforeEach
    void sell() {
        BOOKS.open("USD", first, second, world);
        BOOKS.must("open_account", "account", fees, "currency", "USD");
        sale(first, 10_000, "A");
        sale(second, 5_000, "B");
    }

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    @Test
    void eachFeeIsBookedOnceFromItsEntrysAccountAndUndoneWithTheImport() throws IOException {
        sale(first, 1_000, "C");
        String[] lines = {SALES[0], SALES[1], "C,10.00,0.50,"};
        assertThat(reconcile(BREAKS, withFees, true, lines).reconciled()).isTrue();
        assertThat(BOOKS.balance(fees)).isZero();
        ImportResult result = reconcile(withFees, lines);
        assertReconciled(result);
        assertThat(balances()).containsExactly(10_650L, 4_800L, 550L);
        assertReconciled(reconcile(withFees, lines));
        assertThat(BOOKS.balance(fees)).isEqualTo(550);

        BREAKS.undo(subject, CALLER, result.change(), false);
        assertThat(balances()).containsExactly(11_000L, 5_000L, 0L);
        assertReconciled(reconcile(withFees, lines));
        assertReconciled(reconcile(withFees, lines));
        assertThat(BOOKS.balance(fees)).isEqualTo(550);
    }

    @Test
    void feesAreBookedOnceWhereverTheNodeDies() throws IOException {
        for (int surviving = 0; surviving < 2; surviving++) {
            Breaks dying = dyingAfter(surviving);
            assertThatThrownBy(() -> reconcile(dying, withFees, false, SALES)).isInstanceOf(UnavailableException.class);
            assertReconciled(reconcile(withFees, SALES));
            assertThat(balances()).containsExactly(9_700L, 4_800L, 500L);
            BREAKS.undo(
                    subject, CALLER, BREAKS.undo(subject, CALLER, null, true).id(), false);
        }
        assertThatThrownBy(() -> reconcile(dyingAfter(0), withFees, false, SALES))
                .isInstanceOf(UnavailableException.class);
        BREAKS.undo(subject, CALLER, BREAKS.undo(subject, CALLER, null, true).id(), false);
        assertThat(balances()).containsExactly(10_000L, 5_000L, 0L);
    }

    @Test
    void theFeeOfAnUnmatchedLineWaitsForItsEntry() throws IOException {
        String[] lines = {SALES[0], SALES[1], "C,10.00,0.50,"};
        assertThat(reconcile(withFees, lines).breaks())
                .map(BreakView::reference)
                .containsExactly("C", "C");
        assertThat(BOOKS.balance(fees)).isEqualTo(500);
        sale(second, 1_000, "C");
        assertReconciled(reconcile(withFees, lines));
        assertThat(balances()).containsExactly(9_700L, 5_750L, 550L);
    }

    @Test
    void manyBreaksAreAdjustedAsOneChangeOrNotAtAll() throws IOException {
        List<Long> ids = reconcile(PLAIN, SALES[0], SALES[1], "X,9.00,,").breaks().stream()
                .map(BreakView::id)
                .toList();
        assertThatThrownBy(() -> BREAKS.resolve(subject, CALLER, ids, "all", fees))
                .hasMessageContaining("refused");
        assertThat(BOOKS.balance(fees)).isZero();
        Long change =
                BREAKS.resolve(subject, CALLER, ids.subList(1, 3), "fees", fees).change();
        assertThat(balances()).containsExactly(9_700L, 4_800L, 500L);
        assertThat(reconcile(PLAIN, SALES).breaks()).map(BreakView::reference).containsExactly("X");
        BREAKS.undo(subject, CALLER, change, false);
        assertThat(balances()).containsExactly(10_000L, 5_000L, 0L);
        assertThat(reconcile(PLAIN, SALES).breaks()).hasSize(3);
    }

    @Test
    void anAccountBelongsToOneSubjectAndMovesWithinItNeedNoLine() throws IOException {
        BOOKS.pay(first, second, 700);
        ImportResult both = reconcile(PLAIN, "A,100.00,,", "B,50.00,,");
        assertReconciled(both);
        Subject whole = subject;
        subject = new Subject(null, second);
        assertThat(BREAKS.subjectOf(subject, CALLER)).isEqualTo(whole);
        assertThatThrownBy(() -> reconcile(PLAIN, "B,50.00,,")).hasMessageContaining("belongs to one subject");
        BREAKS.undo(whole, CALLER, both.change(), false);
        assertThat(reconcile(PLAIN, "B,50.00,,").breaks()).hasSize(1);
    }

    @Test
    void aStatedOpeningBalanceIsNoBreak() throws IOException {
        Files.writeString(
                file, "date,reference,amount,balance\n" + today + ",A,100.00,1100.00\n" + today + ",B,50.00,1150.00\n");
        assertThatThrownBy(() -> run(BREAKS, opening("900"), false)).hasMessageContainingAll("900", "1000.00");
        assertThatThrownBy(() -> run(BREAKS, opening("1,000"), false)).hasMessageContaining("must be written like");
        assertThat(run(BREAKS, PLAIN, false).breaks()).hasSize(1);
        assertReconciled(run(BREAKS, opening("1000.00"), false));
        assertReconciled(run(BREAKS, PLAIN, false));
        BOOKS.must(
                "transfer",
                "from",
                world,
                "to",
                first,
                "amount",
                1,
                "currency",
                "USD",
                "effective_on",
                today.minusDays(3).toString());
        assertThat(run(BREAKS, opening("USD:1000"), false).breaks()).hasSize(1);
    }

    @Test
    void chargebacksAndReturnsAreSuggestedAndBookedOnce() throws IOException {
        subject = new Subject("bank", null);
        for (String order : List.of("o-1", "o-2")) {
            BOOKS.must("create_order", "order", order + "@a", "payee", first, "amount", 4_000, "currency", "USD");
            BOOKS.must("pay_order", "order", order + "@a", "channel", "bank");
        }
        BOOKS.must(
                "payout",
                "id",
                "pay-1",
                "account",
                second,
                "channel",
                "bank",
                "amount",
                3_000,
                "currency",
                "USD",
                "destination",
                "x");
        BOOKS.bankAnswers(Step.Outcome.SUCCEEDED);
        BOOKS.must("refund_order", "id", "refund-2", "order", "o-2@a", "amount", 1_100);
        BOOKS.bankAnswers(Step.Outcome.SUCCEEDED);
        String[] lines = {
            "o-1,40.00,1.00,", "o-2,40.00,,", "pay-1,-30.00,,", "refund-2,-11.00,,",
            "o-1,-25.00,15.00,Chargeback", "o-1,25.00,,Chargeback reversed", "pay-1,28.00,,Returned", "refund-2,11.00,,"
        };
        ImportResult shown = reconcile(PLAIN, lines);
        List<BreakView> suggesting =
                shown.breaks().stream().filter(each -> each.command() != null).toList();
        assertThat(suggesting)
                .map(each -> requireNonNull(each.command()))
                .map(command -> command.path("type").asText() + " "
                        + command.path("fee").asLong())
                .containsExactly("chargeback_order 1500", "return_payout 200", "return_refund 0");
        assertThat(BOOKS.balance(second)).isEqualTo(2_000);

        List<Long> payout = List.of(suggesting.get(1).id());
        BREAKS.bookSuggested(subject, CALLER, payout);
        assertThat(BREAKS.bookSuggested(subject, CALLER, payout).change()).isNull();
        assertThat(BOOKS.balance(second)).isEqualTo(4_800);
        JsonNode byHand = requireNonNull(suggesting.get(0).command());
        BOOKS.send(BOOKS.reader.readFields(byHand));

        ImportOptions all = new ImportOptions(List.of(world), true, List.of());
        assertReconciled(reconcile(all, lines));
        assertReconciled(reconcile(all, lines));
        List<Long> booked = balances();
        // The first till has its sale and both orders, less the dispute's fee.
        assertThat(booked).containsExactly(10_000L + 8_000 - 1_500, 4_800L, 0L);
        for (long id = Long.MAX_VALUE; id != requireNonNull(shown.change()); ) {
            id = BREAKS.undo(subject, CALLER, null, true).id();
            BREAKS.undo(subject, CALLER, id, false);
        }
        assertReconciled(reconcile(all, lines));
        assertThat(balances()).isEqualTo(booked);

        String[] later = {"o-2,-7.00,,Dispute", "o-2,7.00,,Dispute won", "o-9,-3.00,,Chargeback"};
        assertThat(reconcile(all, later).breaks()).map(BreakView::reference).containsExactly("o-9");
        assertThat(reconcile(all, later).breaks()).map(BreakView::reference).containsExactly("o-9");
    }

    @Test
    void aFolderSumsItsFeesAndItsDryRunBooksNone() throws IOException {
        writeTwoFiles();
        for (boolean dryRun : List.of(true, false)) {
            assertThat(BOOKS.balance(fees)).isZero();
            FolderResult result = runFolder(BREAKS, withFees, dryRun);
            assertThat(result.files()).hasSize(2);
            assertReconciled(result.latest());
            assertThat(result.bookedFees()).isEqualTo(Map.of("USD", BigInteger.valueOf(500)));
        }
        assertThat(runFolder(BREAKS, withFees, false).bookedFees()).isEmpty();
        assertThat(balances()).containsExactly(9_700L, 4_800L, 500L);
    }

    @Test
    void optionsThatAreAddedLaterApplyToKnownFiles() throws IOException {
        writeTwoFiles();
        Files.writeString(file.resolveSibling("c.csv"), "date,reference,amount,fee\n" + today + ",C,10.00,0.50\n");
        assertThat(runFolder(BREAKS, PLAIN, false).reconciled()).isFalse();
        sale(second, 1_000, "C");

        FolderResult result = runFolder(BREAKS, new ImportOptions(List.of(fees), false, List.of("70.00")), false);

        assertThat(result.skipped()).isEqualTo(2);
        assertReconciled(result.latest());
        assertThat(balances()).containsExactly(9_700L, 5_750L, 550L);
    }

    @Test
    void theFeeOfAConvertedPaymentComesFromTheAccountOfItsCurrency() throws IOException {
        String yen = "yen" + number + "@a";
        String japan = "japan" + number + "@a";
        BOOKS.open("JPY", yen, japan);
        BOOKS.must("transfer", "from", japan, "to", yen, "amount", 1_500, "currency", "JPY", "reference", "Y");
        subject = new Subject(null, yen + "," + second);
        Files.writeString(file, """
                Psp Reference,Merchant Reference,Creation Date,Type,Gross Currency,Gross Credit (GC),Net Currency,\
                Net Debit (NC),Net Credit (NC),Commission (NC)
                P1,Y,%1$s,Settled,JPY,1500,USD,,9.50,0.50
                P2,B,%1$s,Settled,USD,50.00,USD,,50.00,
                """.formatted(today));

        assertThat(run(BREAKS, withFees, false).reconciled()).isTrue();
        assertThat(run(BREAKS, withFees, false).reconciled()).isTrue();
        assertThat(balances()).containsExactly(10_000L, 4_950L, 50L);
    }

    private void writeTwoFiles() throws IOException {
        for (String sale : SALES) {
            Files.writeString(
                    file.resolveSibling(sale.charAt(0) + ".csv"), HEADINGS + "\n" + today + "," + sale + "\n");
        }
    }

    private static ImportOptions opening(String balance) {
        return new ImportOptions(List.of(), false, List.of(balance));
    }

    private static void assertReconciled(ImportResult result) {
        assertThat(result.breaks()).as(result.notes().toString()).isEmpty();
        assertThat(result.proofs()).singleElement().matches(Proof::holds);
        assertThat(result.reconciled()).isTrue();
    }

    private static Breaks dyingAfter(int answers) {
        AtomicInteger left = new AtomicInteger(answers);
        return breaks((caller, commands) -> {
            var replies = BOOKS.sender.send(caller, commands);
            replies.join();
            if (left.getAndDecrement() == 0) {
                throw new UnavailableException("the node died");
            }
            return replies;
        });
    }

    private static Breaks breaks(CommandSender sender) {
        return new Breaks(
                SOURCES, new Adjustments(sender, BOOKS.city.site.writers(), BOOKS.reader), InstantSource.system());
    }

    private void sale(String till, long amount, String reference) {
        BOOKS.must("transfer", "from", world, "to", till, "amount", amount, "currency", "USD", "reference", reference);
    }

    private List<Long> balances() {
        return Stream.of(first, second, fees).map(BOOKS::balance).toList();
    }

    private ImportResult reconcile(ImportOptions options, String... lines) throws IOException {
        return reconcile(BREAKS, options, false, lines);
    }

    private ImportResult reconcile(Breaks breaks, ImportOptions options, boolean dryRun, String... lines)
            throws IOException {
        Files.write(
                file,
                Stream.concat(Stream.of(HEADINGS), Stream.of(lines).map(line -> today + "," + line))
                        .toList());
        return run(breaks, options, dryRun);
    }

    private ImportResult run(Breaks breaks, ImportOptions options, boolean dryRun) throws IOException {
        return runFolder(breaks, options, dryRun).latest();
    }

    /** Imports {@link #file} if it exists, and else all of its folder. */
    private FolderResult runFolder(Breaks breaks, ImportOptions options, boolean dryRun) throws IOException {
        StatementFolder.Reading reading =
                new StatementFolder.Reading(StatementProfile.NONE, BOOKS.currencies, "USD", 1 << 20);
        try (StatementFolder folder = new StatementFolder(reading)) {
            if (Files.exists(file)) {
                folder.addFile(file, "bank.csv", "bank.csv");
            } else {
                folder.addFolder(file.resolveSibling("."), null);
            }
            return new FolderImport(
                            SOURCES.of(subject, CALLER),
                            folder,
                            "bank.csv",
                            name -> new ImportRequest(name, null, null, null, null, false, dryRun),
                            new FolderImport.Limits(1_000, 1_000),
                            InstantSource.system())
                    .booking(breaks.booker(subject, CALLER), options)
                    .run();
        }
    }
}
