package dev.twinbook.finance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.reconcile.Adjustments;
import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.Breaks;
import dev.twinbook.finance.reconcile.FolderImport;
import dev.twinbook.finance.reconcile.ImportOptions;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.settlement.Destination;
import dev.twinbook.finance.settlement.DestinationChange;
import dev.twinbook.finance.settlement.Destinations;
import dev.twinbook.finance.settlement.MerchantResult;
import dev.twinbook.finance.settlement.MerchantResult.Outcome;
import dev.twinbook.finance.settlement.Payouts;
import dev.twinbook.finance.settlement.Settlement;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.control.ApprovalRules;
import dev.twinbook.ledger.rules.ApprovalPage;
import dev.twinbook.ledger.rules.ApprovalPolicy;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.reply.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Settlement, destinations and adjusting entries under approval rules. */
@Tag("slow")
class ApprovedFinanceTest {
    private static final List<ApprovalPolicy.Rule> RULES =
            List.of(new ApprovalPolicy.Rule(List.of("payout", "payout_to", "adjustment"), null));
    private static final Caller ANN = new Caller(new Origin("ann", "here", Origin.Via.HTTP), true, List.of());
    private static final Caller BOB = new Caller(new Origin("bob", "here", Origin.Via.HTTP), true, List.of());
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final Payouts PAYOUTS = new Payouts(BOOKS.sender, BOOKS.city.site.writers(), BOOKS.reader);
    private static final Destinations DESTINATIONS =
            new Destinations(BOOKS.view, BOOKS.control, PAYOUTS, BOOKS.city.site.sets(), BOOKS.currencies);
    private static final ReconciliationSources SOURCES = new ReconciliationSources(
            BOOKS.city.site.database(),
            () -> BOOKS.reports.calendar().period(FinanceCity.ALL_TIME, Progress.UNWATCHED),
            BOOKS.view,
            BOOKS.control,
            new ReconciliationSources.Settings(ZoneOffset.UTC, Map.of(), Set.of()));
    private static final Breaks BREAKS = new Breaks(
            SOURCES, new Adjustments(BOOKS.sender, BOOKS.city.site.writers(), BOOKS.reader), InstantSource.system());

    @BeforeAll
    static void guard() {
        BOOKS.open("USD", "payer@a");
        BOOKS.city.approvals = new ApprovalPolicy(RULES);
    }

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    private static List<String> waiting(String set) {
        return BOOKS
                .city
                .site
                .writers()
                .of(set)
                .query(state -> ApprovalPage.after(state, ""))
                .join()
                .approvals()
                .stream()
                .map(Approval::command)
                .toList();
    }

    private static void decideTheOne(String type, String set) {
        assertThat(waiting(set)).hasSize(1);
        Map<String, String> fields = Map.of(
                "id",
                UUID.randomUUID().toString(),
                "type",
                type,
                "set",
                set,
                "command",
                waiting(set).get(0));
        assertThat(BOOKS.sender
                        .send(BOB, List.of(BOOKS.reader.readFields(fields)))
                        .join()
                        .get(0)
                        .status())
                .isEqualTo(Status.ACCEPTED);
    }

    @Test
    void aRuleHoldsUntilEveryNodeHasStartedWithoutIt() {
        new ApprovalRules("one", RULES, BOOKS.view).store(BOOKS.control, FinanceCity.CALLER);
        ApprovalRules other = new ApprovalRules("two", List.of(), BOOKS.view);
        other.store(BOOKS.control, FinanceCity.CALLER);
        other.keepOnly(Set.of("one", "two"), BOOKS.control, FinanceCity.CALLER);
        assertThat(other.policy().rules()).isEqualTo(RULES);

        new ApprovalRules("one", List.of(), BOOKS.view).store(BOOKS.control, FinanceCity.CALLER);
        assertThat(other.policy().rules()).isEmpty();
    }

    @Test
    void aDestinationChangesOnceApproved() {
        BOOKS.open("USD", "moving@a");
        List<DestinationChange> change = List.of(DestinationChange.of("moving@a", "bank", "new"));
        Destinations.Changes asked = DESTINATIONS.register(ANN, change, false);
        assertThat(asked).isEqualTo(new Destinations.Changes(0, waiting("sys")));
        assertThat(DESTINATIONS.register(ANN, change, false)).isEqualTo(asked);
        assertThat(DESTINATIONS.all()).isEmpty();

        decideTheOne("approve", "sys");
        assertThat(DESTINATIONS.remove(ANN, "moving@a").changed()).isZero();
        decideTheOne("decline", "sys");
        assertThat(DESTINATIONS.all()).map(Destination::destination).containsExactly("new");
    }

    @Test
    void settlementCountsAWaitingPayoutAsPendingAndSendsADeclinedOneNoMore() {
        BOOKS.open("USD", "shop@a");
        BOOKS.pay("payer@a", "shop@a", 1_000);
        Days day = FinanceCity.endDay();
        Days next = FinanceCity.dayAfter(day);
        assertThat(settle(day)).isEqualTo(Outcome.AWAITING_APPROVAL + " 1000");
        assertThat(settle(day)).isEqualTo(Outcome.AWAITING_APPROVAL + " 0");
        assertThat(settle(next)).isEqualTo(Outcome.NOTHING_OWED + " 0");

        decideTheOne("decline", "a");
        assertThat(settle(day)).isEqualTo(Outcome.DECLINED + " 0");
        assertThat(settle(next)).isEqualTo(Outcome.AWAITING_APPROVAL + " 1000");
        assertThat(BOOKS.balance("shop@a")).isEqualTo(1_000);

        decideTheOne("approve", "a");
        assertThat(settle(next)).isEqualTo(Outcome.ALREADY_PENDING + " 0");
        assertThat(BOOKS.balance("shop@a")).isZero();
    }

    private static String settle(Days day) {
        MerchantResult result = new Settlement(
                        BOOKS.view, BOOKS.control, PAYOUTS, BOOKS.reports, BOOKS.currencies, InstantSource.system())
                .settle(
                        ANN,
                        () -> List.of(new Destination("shop@a", "bank", "d")),
                        requireNonNull(day.to()),
                        day.zone(),
                        Progress.UNWATCHED)
                .get(0);
        return result.outcome() + " " + result.amount();
    }

    @Test
    void aBreakClosesWhenItsAdjustmentIsApprovedAndOpensWhenTheUndoIs(@TempDir Path folder) throws IOException {
        BOOKS.open("USD", "till@a", "costs@a");
        Subject till = new Subject(null, "till@a");
        reconcile(till, folder, "FEE,-5.00,", List.of());

        assertThat(BREAKS.resolve(till, ANN, List.of(1L), "a fee", "costs@a").awaitingApproval())
                .isEqualTo(waiting("a").get(0));
        assertThat(BREAKS.open(till, ANN)).hasSize(1);
        decideTheOne("approve", "a");
        assertThat(BREAKS.closed(till, ANN)).map(BreakView::closedBy).containsExactly("ann");
        assertThat(BOOKS.balance("costs@a")).isEqualTo(500);

        long change = BREAKS.undo(till, ANN, null, true).id();
        for (String decision : List.of("decline", "approve")) {
            assertThat(BREAKS.open(till, ANN)).isEmpty();
            assertThatThrownBy(() -> BREAKS.undo(till, ANN, change, false)).hasMessageContaining("approves");
            decideTheOne(decision, "a");
        }
        assertThat(BREAKS.open(till, ANN)).hasSize(1);
        assertThat(BOOKS.balance("costs@a")).isZero();

        BREAKS.resolve(till, ANN, List.of(1L), "a fee", "costs@a");
        BREAKS.resolve(till, ANN, List.of(1L), "no entry after all", null);
        BREAKS.finishApproved("here");
        assertThat(waiting("a")).isEmpty();
        assertThat(BOOKS.balance("costs@a")).isZero();
    }

    @Test
    void feesWaitOnceHoweverOftenTheFileIsImported(@TempDir Path folder) throws IOException {
        BOOKS.open("USD", "processor@a", "fees@a");
        BOOKS.must(
                "transfer",
                "from",
                "payer@a",
                "to",
                "processor@a",
                "amount",
                1_000,
                "currency",
                "USD",
                "reference",
                "A");
        Subject processor = new Subject(null, "processor@a");
        reconcile(processor, folder, "A,10.00,0.50", List.of("fees@a"));
        reconcile(processor, folder, "A,10.00,0.50", List.of("fees@a"));
        assertThat(BREAKS.open(processor, ANN)).hasSize(1);
        assertThat(BOOKS.balance("fees@a")).isZero();

        decideTheOne("approve", "a");
        assertThat(BREAKS.open(processor, ANN)).isEmpty();
        assertThat(BOOKS.balance("fees@a")).isEqualTo(50);
    }

    private static void reconcile(Subject subject, Path folder, String line, List<String> feeAccounts)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("bank.csv"),
                "date,reference,amount,fee\n" + LocalDate.now(ZoneOffset.UTC) + "," + line + "\n");
        try (StatementFolder files = new StatementFolder(
                new StatementFolder.Reading(StatementProfile.NONE, BOOKS.currencies, "USD", 1 << 20))) {
            files.addFile(file, "bank.csv", "bank.csv");
            new FolderImport(
                            SOURCES.of(subject, ANN),
                            files,
                            "bank.csv",
                            name -> new ImportRequest(name, null, null, null, null, false, false),
                            new FolderImport.Limits(1_000, 1_000),
                            InstantSource.system())
                    .booking(BREAKS.booker(subject, ANN), new ImportOptions(feeAccounts, false, List.of()))
                    .run();
        }
    }
}
