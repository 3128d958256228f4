package dev.twinbook.chaos.checker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.chaos.checker.CampaignHistory.Answer;
import dev.twinbook.chaos.checker.CampaignHistory.BankLine;
import dev.twinbook.chaos.checker.CampaignHistory.Close;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Posting;
import dev.twinbook.chaos.checker.CampaignHistory.Read;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.Snapshot;
import dev.twinbook.chaos.checker.CampaignHistory.WrittenFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test plants one fault in the history of a real campaign. */
class CheckerTest {
    private static final String SET = "shanghai";
    private static final long LATER = Long.MAX_VALUE / 2;

    private final CampaignHistory history;
    private final List<Logged> log;
    private final Sent paid;
    private final Logged payment;

    CheckerTest() throws IOException {
        try (InputStream recorded = CheckerTest.class.getResourceAsStream("history.json.gz")) {
            history = CampaignHistory.read(recorded);
        }
        log = history.logs().get(SET);
        paid = first(
                history.sent(),
                sent -> isTransfer(sent, "mint@" + SET) && events(sent).get(0).isAccepted());
        payment = events(paid).get(0);
    }

    @Test
    void theHistoryAsItWasRecordedBreaksNothing() {
        assertThat(Checker.check(history).toString()).isEmpty();
    }

    @Test
    void anAcknowledgedTailIsLost() {
        log.subList((int) payment.seq() - 1, log.size()).clear();
        assertThat(broken()).contains(Invariant.KEPT_ONCE, Invariant.BALANCES_EXPLAINED);
    }

    @Test
    void aPaymentIsMadeTwice() {
        append(paid.id(), "accepted", payment.postings());
        assertThat(broken()).containsExactlyInAnyOrder(Invariant.KEPT_ONCE, Invariant.BALANCES_EXPLAINED);
    }

    @Test
    void aRejectedCommandMovesMoney() {
        Logged rejection = first(log, event -> event.reason().equals("insufficient_funds"));
        rejection.postings().addAll(payment.postings());
        assertThat(broken()).contains(Invariant.REJECTED_MOVES_NOTHING);
    }

    @Test
    void anIdGetsASecondAnswer() {
        history.answers().add(new Answer(paid.id(), "rejected", "insufficient_funds", payment.seq(), LATER, LATER));
        assertThat(broken()).contains(Invariant.ONE_ANSWER);
    }

    @Test
    void aFinalAnswerBecomesPendingAgain() {
        Answer pending = first(history.answers(), answer -> !answer.settles());
        history.answers().add(new Answer(pending.id(), "pending", "", pending.seq(), LATER, LATER));
        assertThat(broken()).containsExactly(Invariant.ONE_ANSWER);
    }

    @Test
    void aFinalReplyNeverComes() {
        history.answers().removeIf(answer -> answer.id().equals(paid.id()));
        assertThat(broken()).contains(Invariant.ONE_ANSWER);
    }

    @Test
    void anAccountIsOverdrawnWithoutLeave() {
        Sent mint = first(history.sent(), sent -> sent.command().has("allow_negative"));
        ((ObjectNode) mint.command()).put("allow_negative", false);
        assertThat(broken()).containsExactly(Invariant.NO_OVERDRAFT);
    }

    @Test
    void aFreshReadIsStale() {
        history.reads().add(new Read(payment.snapshots().get(0), LATER, LATER));
        assertThat(broken()).containsExactly(Invariant.ONE_ORDER);
    }

    @Test
    void aFreshReadShowsWhatWasNeverCommitted() {
        Read read = history.reads().get(0);
        Snapshot seen = read.seen();
        Snapshot other = new Snapshot(seen.account(), seen.version(), seen.balance() + 1, seen.held());
        history.reads().set(0, new Read(other, read.askedMicros(), read.answeredMicros()));
        assertThat(broken()).containsExactly(Invariant.ONE_ORDER);
    }

    @Test
    void aFreshReadShowsAPaymentBeforeItWasSent() {
        history.reads().add(new Read(payment.snapshots().get(0), paid.firstMicros() - 2, paid.firstMicros() - 1));
        assertThat(broken()).containsExactly(Invariant.ONE_ORDER);
    }

    @Test
    void aCommandOvertakesAnotherOfItsKafkaKey() {
        Sent second = first(history.sent(), sent -> !sent.after().isEmpty());
        history.sent()
                .replaceAll(sent -> sent.id().equals(second.after())
                        ? new Sent(
                                sent.id(), sent.set(), sent.identity(), sent.command(), second.id(), sent.firstMicros())
                        : sent);
        assertThat(broken()).containsExactly(Invariant.ONE_ORDER);
    }

    @Test
    void anEventIsDatedAnHourAhead() {
        Logged ahead = new Logged(
                payment.seq(),
                payment.micros() + 3_600_000_000L,
                paid.id(),
                "accepted",
                "",
                "",
                payment.postings(),
                payment.snapshots());
        log.set(log.indexOf(payment), ahead);
        assertThat(broken()).contains(Invariant.TRUE_TIME);
    }

    @Test
    void moneyIsMade() {
        append("sys.planted", "accepted", List.of(new Posting("shop@" + SET, 1)));
        assertThat(broken()).containsExactlyInAnyOrder(Invariant.CONSERVED, Invariant.BALANCES_EXPLAINED);
    }

    @Test
    void anotherAmountIsPaidThanWasAskedFor() {
        ((ObjectNode) paid.command()).put("amount", 1);
        assertThat(broken()).containsExactly(Invariant.BALANCES_EXPLAINED);
    }

    @Test
    void theBankPaysTwice() {
        history.bank().add(history.bank().get(0));
        assertThat(broken()).containsExactly(Invariant.BANK_AGREES);
    }

    @Test
    void theBankBooksAnotherAmount() {
        BankLine line = history.bank().get(0);
        history.bank().set(0, new BankLine(line.reference(), line.amount() + 1));
        assertThat(broken()).containsExactly(Invariant.BANK_AGREES);
    }

    @Test
    void aCopyHasAHole() {
        history.copies().get(0).events().remove(3);
        assertThat(broken()).containsExactly(Invariant.COPIES_AGREE);
    }

    @Test
    void aCopyForks() {
        history.copies().get(0).events().get(20).postings().add(new Posting("shop@" + SET, 1));
        assertThat(broken()).containsExactly(Invariant.COPIES_AGREE);
    }

    @Test
    void aBasketsFeeGoesToAnotherAccount() {
        Sent pay = accepted(sent -> sent.command().has("sources"));
        Sent basket = accepted(sent -> sent.is("create_order")
                && sent.command().get("order").equals(pay.command().get("order")));
        ((ObjectNode) basket.command().at("/parts/0/fees/0")).put("to", "shop@" + SET);
        assertThat(broken()).containsExactly(Invariant.BALANCES_EXPLAINED);
    }

    @Test
    void aSourcePaysAnotherShare() {
        Sent pay = accepted(sent -> sent.command().path("sources").size() == 3);
        ((ObjectNode) pay.command().at("/sources/0")).put("amount", 1);
        assertThat(broken()).containsExactly(Invariant.BALANCES_EXPLAINED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"chargeback_order", "reverse_chargeback", "return_payout"})
    void aBanksFeeIsBookedWrongly(String type) {
        ((ObjectNode) accepted(sent -> sent.is(type)).command()).put("fee", 9);
        assertThat(broken()).containsExactly(Invariant.BALANCES_EXPLAINED);
    }

    @Test
    void anAcceptedBatchLacksAMember() {
        accepted(sent -> sent.is("batch"))
                .command()
                .withArrayProperty("commands")
                .addObject();
        assertThat(broken()).containsExactly(Invariant.ALL_OR_NONE);
    }

    @Test
    void aRejectedBatchLeavesAMember() {
        append(rejected(sent -> sent.is("batch")).id() + "/0", "accepted", List.of());
        assertThat(broken()).containsExactly(Invariant.ALL_OR_NONE);
    }

    @Test
    void aReadSeesHalfABatch() {
        Sent batch = accepted(sent -> sent.is("batch"));
        String user = batch.command().at("/commands/0/to").asText();
        Logged member = first(log, event -> event.command().equals(batch.id() + "/0"));
        Snapshot halfway =
                first(member.snapshots(), snapshot -> snapshot.account().equals(user));
        history.reads().add(new Read(halfway, batch.firstMicros(), LATER));
        assertThat(broken()).containsExactly(Invariant.ALL_OR_NONE);
    }

    @Test
    void aLargeTransferDoesNotWait() {
        ((ObjectNode) paid.command()).put("amount", CampaignHistory.APPROVAL_ABOVE + 1);
        assertThat(broken()).contains(Invariant.APPROVED_FIRST);
    }

    @Test
    void aMakerApprovesItsOwnTransfer() {
        history.sent()
                .replaceAll(sent ->
                        new Sent(sent.id(), sent.set(), "ann", sent.command(), sent.after(), sent.firstMicros()));
        assertThat(broken()).containsExactly(Invariant.APPROVED_FIRST);
    }

    @Test
    void moneyMovesWhileItsTransferWaits() {
        first(log, Logged::awaitsApproval).postings().addAll(payment.postings());
        assertThat(broken()).contains(Invariant.APPROVED_FIRST);
    }

    @Test
    void anApprovalIsDecidedTwice() {
        Sent second = rejected(sent -> sent.identity().equals("approver"));
        append(second.id(), "accepted", List.of());
        assertThat(broken()).contains(Invariant.DECIDED_ONCE);
    }

    @Test
    void aTransferIsDatedIntoAMonthAfterItsClose() {
        Sent dated = accepted(sent -> sent.command().has("effective_on"));
        history.closes().add(new Close("2020-01", Map.of(), dated.firstMicros() - 1));
        assertThat(broken()).containsExactly(Invariant.MONTH_STAYS_CLOSED);
    }

    @Test
    void aTransferThatRacedACloseIsOutsideItsFigures() {
        Sent dated = accepted(sent -> sent.command().has("effective_on"));
        String month = dated.command().path("effective_on").asText().substring(0, "1971-01".length());
        Map<String, Long> cut = Map.of(SET, events(dated).get(0).seq() - 1, "tianjin", Long.MAX_VALUE);
        history.closes().add(new Close(month, cut, LATER));
        assertThat(broken()).containsExactly(Invariant.MONTH_STAYS_CLOSED);
    }

    @Test
    void aPayoutIsInTwoFiles() {
        history.files()
                .add(new WrittenFile("another", history.files().get(0).payouts().subList(0, 1)));
        assertThat(broken()).containsExactly(Invariant.IN_ONE_FILE);
    }

    @Test
    void aPaidPayoutIsInNoFile() {
        String id = history.files().get(0).id();
        history.files().removeIf(file -> file.id().equals(id));
        assertThat(broken()).containsExactly(Invariant.IN_ONE_FILE);
    }

    @Test
    void aFileIsWrittenAgainWithOtherPayouts() {
        history.files().add(new WrittenFile(history.files().get(0).id(), List.of()));
        assertThat(broken()).containsExactly(Invariant.IN_ONE_FILE);
    }

    private Sent accepted(Predicate<Sent> wanted) {
        return first(history.sent(), wanted.and(sent -> ended(sent, "accepted")));
    }

    private Sent rejected(Predicate<Sent> wanted) {
        return first(history.sent(), wanted.and(sent -> ended(sent, "rejected")));
    }

    private boolean ended(Sent sent, String status) {
        return events(sent).stream().anyMatch(event -> event.status().equals(status));
    }

    private Set<Invariant> broken() {
        return Checker.check(history).broken();
    }

    /** To every copy too, so that they still agree. */
    private void append(String command, String status, List<Posting> postings) {
        Logged event = new Logged(log.size() + 1, payment.micros(), command, status, "", "", postings, List.of());
        log.add(event);
        history.copies().stream()
                .filter(copy -> copy.set().equals(SET))
                .forEach(copy -> copy.events().add(event));
    }

    private List<Logged> events(Sent sent) {
        return log.stream().filter(event -> event.command().equals(sent.id())).toList();
    }

    private static boolean isTransfer(Sent sent, String from) {
        return sent.command().path("from").asText().equals(from);
    }

    private static <T> T first(List<T> all, Predicate<T> wanted) {
        return all.stream().filter(wanted).findFirst().orElseThrow();
    }
}
