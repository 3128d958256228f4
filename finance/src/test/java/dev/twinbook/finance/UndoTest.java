package dev.twinbook.finance;

import static dev.twinbook.finance.FinanceCity.CALLER;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.reconcile.Adjustments;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.Breaks;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.Proof;
import dev.twinbook.finance.reconcile.Reconciliation;
import dev.twinbook.finance.reconcile.ReconciliationChange;
import dev.twinbook.finance.reconcile.SubjectStatus;
import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts with an account whose statement has a fee of 5.00 that the books lack: break 1. */
@Tag("slow")
class UndoTest {
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final ReconciliationSources SOURCES = new ReconciliationSources(
            BOOKS.city.site.database(),
            () -> BOOKS.reports.calendar().period(FinanceCity.ALL_TIME, Progress.UNWATCHED),
            BOOKS.view,
            BOOKS.control,
            new ReconciliationSources.Settings(ZoneOffset.UTC, Map.of(), Set.of()));
    private static final Breaks BREAKS = breaks(BOOKS.sender);
    private static final AtomicInteger TESTS = new AtomicInteger();

    private final int number = TESTS.incrementAndGet();
    private final String till = "till" + number + "@a";
    private final String a = "a" + number + "@a";
    private final String b = "b" + number + "@a";
    private final Subject subject = new Subject(null, till);
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private final Path file;

    UndoTest(@TempDir Path folder) {
        file = folder.resolve("bank.csv");
    }

    @BeforeEach
    void importAFee() throws IOException {
        BOOKS.open("USD", till, b);
        BOOKS.must("open_account", "account", a, "currency", "USD");
        assertThat(reconcile("FEE", null).change()).isEqualTo(1);
    }

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    @Test
    void theHistoryHasEachChangeAndTheProofFollowsIt() {
        ReconciliationSource source = SOURCES.of(subject, CALLER);
        long undone = resolve(BREAKS, a);
        assertThat(SubjectStatus.of(source).proofs())
                .singleElement()
                .matches(proof -> proof.holds()
                        && proof.ours().signum() == 0
                        && proof.resolved().intValue() == -500);
        undo(undone);
        long kept = resolve(BREAKS, null);

        assertThat(SubjectStatus.history(source, Long.MAX_VALUE, 10))
                .allMatch(each -> CALLER.origin().token().equals(each.by()) && each.time() != null)
                .map(each -> each.change().id() + " " + each.state() + " +" + each.opened() + " -" + each.closed())
                .containsExactly(kept + " UNDOABLE +0 -1", undone + " UNDONE +0 -1", "1 BUILT_ON +1 -0");
        assertThat(SubjectStatus.history(source, kept, 1))
                .map(each -> each.change().id())
                .containsExactly(undone);
    }

    @Test
    void anUndoneAdjustmentIsReversedAndCanBeBookedAgain() throws IOException {
        for (String counter : List.of(a, a, b)) {
            long change = resolve(BREAKS, counter);
            assertThat(BOOKS.balance(counter)).isEqualTo(500);
            assertThat(undo(change).adjustments()).hasSize(1);
            assertThat(balances()).containsExactly(0L, 0L, 0L);
        }
        resolve(BREAKS, b);
        assertThat(balances()).containsExactly(-500L, 0L, 500L);
        assertThat(reconcile("FEE", today.plusDays(1)).reconciled()).isTrue();
    }

    @Test
    void aReversedAdjustmentNeverExplainsALine() throws IOException {
        undo(resolve(BREAKS, a));
        assertOnlyTheFeeIsOpen(reconcile("FEE", today.plusDays(1)));
        undo(null);
        undo(1L);
        assertOnlyTheFeeIsOpen(reconcile("FEE", today.plusDays(1)));
    }

    @Test
    void aRepeatedUndoTakesBackNothingMore() {
        long change = resolve(BREAKS, a);
        ReconciliationChange preview = BREAKS.undo(subject, CALLER, null, true);
        assertThat(BOOKS.balance(a)).isEqualTo(500);
        assertThat(List.of(undo(change), undo(change))).containsOnly(preview);
        long later = resolve(BREAKS, b);
        assertThat(undo(change)).isEqualTo(preview);
        assertThat(balances()).containsExactly(-500L, 0L, 500L);
        assertThat(later).isNotEqualTo(change);
    }

    @Test
    void aRetryThatNamesNoChangeTakesBackNothingMore() {
        resolve(BREAKS, a);
        undo(null);
        assertThatThrownBy(() -> undo(null)).hasMessageContaining("give change=1");
        assertThat(BREAKS.open(subject, CALLER)).hasSize(1);
    }

    @Test
    void aColleaguesChangeIsTakenBackOnlyByItsId() {
        Origin mine = CALLER.origin();
        Caller colleague = new Caller(new Origin("colleague", mine.city(), mine.via()), true, List.of());
        long change = resolve(BREAKS, a);
        assertThat(BREAKS.isLatestChangeOwn(subject, colleague)).isFalse();
        assertThatThrownBy(() -> BREAKS.undo(subject, colleague, null, false)).hasMessageContaining("another token");
        assertThat(BOOKS.balance(a)).isEqualTo(500);
        BREAKS.undo(subject, colleague, change, false);
        assertThat(BOOKS.balance(a)).isZero();
    }

    @Test
    void anEarlierResolutionIsTakenBackAlone() throws IOException {
        long mine = resolve(BREAKS, a);
        Long laterImport = reconcile("OTHER", null).change();
        Long laterResolution =
                BREAKS.resolve(subject, CALLER, List.of(2L), "another fee", b).change();
        assertThatThrownBy(() -> undo(1L)).hasMessageContaining("later changes build on it");
        assertThatThrownBy(() -> undo(99L)).hasMessageContaining("has no change 99");

        assertThat(List.of(undo(mine), undo(mine))).allMatch(each -> each.id() == mine);
        assertThat(balances()).containsExactly(-500L, 0L, 500L);
        assertThat(BREAKS.closed(subject, CALLER)).map(BreakView::reference).containsExactly("OTHER");
        ImportResult next = reconcile("FEE", today.plusDays(1));
        assertOnlyTheFeeIsOpen(next);

        undo(next.change());
        undo(laterResolution);
        assertThat(BREAKS.open(subject, CALLER)).map(BreakView::reference).containsExactly("FEE", "OTHER");
        undo(laterImport);
        assertThat(balances()).containsExactly(0L, 0L, 0L);
        assertOnlyTheFeeIsOpen(reconcile("FEE", today.plusDays(1)));
        resolve(BREAKS, b);
        assertThat(reconcile("FEE", today.plusDays(2)).reconciled()).isTrue();
    }

    @Test
    void anInterruptedUndoOfAnEarlierResolutionMustBeFinishedFirst() throws IOException {
        long mine = resolve(BREAKS, a);
        Long later = reconcile("OTHER", null).change();
        assertThatThrownBy(() -> afterBooking(UndoTest::die).undo(subject, CALLER, mine, false))
                .isInstanceOf(UnavailableException.class);
        assertThatThrownBy(() -> undo(later)).hasMessageContaining("--undo --change " + mine);
        undo(mine);
        assertThat(balances()).containsExactly(0L, 0L, 0L);
        assertThat(BREAKS.open(subject, CALLER)).hasSize(2);
    }

    @Test
    void anUndoWhoseMoneyHasLeftChangesNothing() {
        long change = resolve(BREAKS, a);
        BOOKS.pay(a, b, 500);
        assertThatThrownBy(() -> undo(change)).hasMessageContaining("cannot be reversed");
        assertThat(BREAKS.open(subject, CALLER)).isEmpty();
        BOOKS.pay(b, a, 500);
        undo(change);
        assertThat(balances()).containsExactly(0L, 0L, 0L);
    }

    @Test
    void anUndoThatDiedHalfWayMustBeFinishedFirst() {
        long change = resolve(BREAKS, a);
        assertThatThrownBy(() -> afterBooking(UndoTest::die).undo(subject, CALLER, change, false))
                .isInstanceOf(UnavailableException.class);
        assertThatThrownBy(() -> reconcile("OTHER", null)).hasMessageContaining("--undo --change " + change);
        undo(change);
        assertThat(balances()).containsExactly(0L, 0L, 0L);
        assertThat(BREAKS.open(subject, CALLER)).hasSize(1);
    }

    @Test
    void aResolutionThatDiedHalfWayIsNotBookedTwice() {
        assertThatThrownBy(() -> resolve(afterBooking(UndoTest::die), a)).isInstanceOf(UnavailableException.class);
        assertThatThrownBy(() -> resolve(BREAKS, b)).hasMessageContaining("has already booked");
        resolve(BREAKS, a);
        assertThat(balances()).containsExactly(-500L, 500L, 0L);
    }

    @Test
    void aResolutionThatComesSecondLeavesNoEntry() {
        Breaks slow = afterBooking(() -> {
            if (!BREAKS.open(subject, CALLER).isEmpty()) {
                resolve(BREAKS, null);
            }
        });
        assertThatThrownBy(() -> resolve(slow, a)).hasMessageContaining("was reversed");
        assertThat(balances()).containsExactly(0L, 0L, 0L);
    }

    @Test
    void anAdjustmentOfTheFirstReleaseIsReversed() throws IOException {
        String id = "sys.adjust.account." + till + ".1." + a + ".1";
        Command transfer = BOOKS.reader.readFields(Map.of(
                "id", "adjustment", "type", "transfer", "from", till, "to", a, "amount", 500, "currency", "USD"));
        BOOKS.send(new Command(id, "a", transfer.digest(), "break 1", null, transfer.action()));
        resolve(BREAKS, a);
        storeAsTheFirstReleaseDid();

        assertThat(undo(null).adjustments()).containsExactly(id);
        assertThat(balances()).containsExactly(0L, 0L, 0L);
    }

    @Test
    void aStatementInAnotherCurrencyIsRefused() throws IOException {
        Files.writeString(file, "date,amount,currency\n" + today + ",1.00,GBP\n");
        assertThatThrownBy(() -> reconcile(null)).hasMessageContainingAll("in GBP", till + " is in USD");
        assertThat(BREAKS.undo(subject, CALLER, null, true).id()).isOne();
    }

    /** It stored the book alone, with nothing after it. */
    private void storeAsTheFirstReleaseDid() throws IOException {
        ReconciliationSource source = SOURCES.of(subject, CALLER);
        ReconciliationSource.Head head = requireNonNull(source.open().head());
        JsonNode book = Json.MAPPER.readTree(
                new GZIPInputStream(new ByteArrayInputStream(head.book().load(source))));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Json.MAPPER.writeValue(new GZIPOutputStream(bytes), book);
        ReconciliationSource.Head plain = new ReconciliationSource.Head(
                subject, head.revision() + 1, Attachment.store(bytes.toByteArray(), source), 0);
        assertThat(source.commit(new ReconciliationSource.Commit(plain, List.of())))
                .isTrue();
    }

    private static void assertOnlyTheFeeIsOpen(ImportResult result) {
        assertThat(result.breaks()).map(BreakView::reference).containsExactly("FEE");
        assertThat(result.proofs()).singleElement().matches(Proof::holds);
    }

    private static void die() {
        throw new UnavailableException("the node died");
    }

    private static Breaks afterBooking(Runnable interruption) {
        return breaks((caller, commands) -> {
            var replies = BOOKS.sender.send(caller, commands);
            replies.join();
            interruption.run();
            return replies;
        });
    }

    private static Breaks breaks(CommandSender sender) {
        return new Breaks(
                SOURCES, new Adjustments(sender, BOOKS.city.site.writers(), BOOKS.reader), InstantSource.system());
    }

    private long resolve(Breaks breaks, @Nullable String counter) {
        return requireNonNull(
                breaks.resolve(subject, CALLER, List.of(1L), "a fee", counter).change());
    }

    private ReconciliationChange undo(@Nullable Long change) {
        return BREAKS.undo(subject, CALLER, change, false);
    }

    private List<Long> balances() {
        return List.of(BOOKS.balance(till), BOOKS.balance(a), BOOKS.balance(b));
    }

    private ImportResult reconcile(String reference, @Nullable LocalDate to) throws IOException {
        Files.writeString(file, "date,reference,amount,currency\n" + today + "," + reference + ",-5.00,USD\n");
        return reconcile(to);
    }

    private ImportResult reconcile(@Nullable LocalDate to) throws IOException {
        ReconciliationSource source = SOURCES.of(subject, CALLER);
        ImportRequest request = new ImportRequest("bank.csv", null, null, to, null, false, false);
        return new Reconciliation(source, source.open(), request, Instant.now())
                .run(StatementFile.read(file, StatementProfile.NONE, BOOKS.currencies), 1000);
    }
}
