package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.MemoryState;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NoticeQueuesTest {
    private static final String SHOP = "b@local";

    private final TestBooks books = new TestBooks().fund("a", 1_000_000);

    private void decide(Action action) {
        assertThat(books.decide(Notices.command(SHOP, "ep", action)).status()).isEqualTo(Status.ACCEPTED);
    }

    private void sell(String order, String payee) {
        books.accepts("create_order order=" + order + " payee=" + payee + " amount=5 currency=USD")
                .accepts("pay_order order=" + order + " payer=a");
    }

    private List<Long> due() {
        return books.state.all(StateTable.DUE_NOTICES).stream()
                .map(Notice.QueueLink::number)
                .toList();
    }

    private Notice notice(long number) {
        return NoticeQueues.find(books.state, "ep", number);
    }

    @Test
    void aPrefixIsToldOfItsAccountsOrdersAndOfEachSideOfTheirTransfers() {
        String sellers = NotifiedPrefixes.payee("seller:", "local");
        decide(new Notices.Subscribe(sellers, "ep", true));
        for (String account : List.of("seller:1", "seller:2", "other")) {
            books.accepts("open_account currency=USD account=" + account);
        }
        books.fund("seller:1", 50).fund("seller:2", 1).fund("other", 9);
        assertThat(Rules.needsFollowUp(books.state, books.last())).isFalse();
        sell("theirs", "other");
        sell("ours", "seller:1");
        books.accepts("transfer from=seller:1 to=seller:2 amount=7 currency=USD");
        assertThat(Rules.needsFollowUp(books.state, books.last())).isTrue();

        assertThat(due()).as("only an order's second notice waits").containsExactlyInAnyOrder(1L, 2L, 3L, 5L, 6L);
        assertThat(notice(4).order().order()).isEqualTo("ours@local");
        assertThat(List.of(notice(5), notice(6)))
                .extracting(each -> each.transfer().entry().account() + " "
                        + each.transfer().entry().amount())
                .containsExactly("seller:1@local -7", "seller:2@local 7");

        decide(new Notices.Subscribe(sellers, "ep", false));
        books.accepts("transfer from=seller:1 to=seller:2 amount=7 currency=USD");
        assertThat(books.state.all(StateTable.NOTICES)).hasSize(6);
        assertThat(NotifiedPrefixes.in(books.state)).isEmpty();
    }

    @Test
    void aPayoutIsToldOfByItsOutcome() {
        decide(new Notices.Subscribe(SHOP, "ep", true));
        books.fund("b", 9)
                .decide(new Command(
                        "out",
                        "local",
                        Digest.OF_ID,
                        null,
                        null,
                        new BankSteps.Payout(SHOP, "bank", 9, "USD", "iban", null, false)));
        assertThat(due()).isEmpty();
        books.decide(new BankSteps.BankAnswered(
                        books.last().steps().get(0).id(), "bank", 9, "USD", Step.Outcome.FAILED, "closed")
                .command("local"));

        assertThat(due()).containsExactly(1L);
        assertThat(notice(1).type()).isEqualTo(EventType.PAYOUT_RETURNED);
        assertThat(notice(1).payout().opening().command()).isEqualTo("out");
        assertThat(notice(1).fee()).isZero();
    }

    @Test
    void aReturnTellsTheBanksFee() {
        decide(new Notices.Subscribe(SHOP, "ep", true));
        BankSteps.Payout payout = new BankSteps.Payout(SHOP, "bank", 9, "USD", "iban", null, false);
        books.fund("b", 9).decide(new Command("out", "local", Digest.OF_ID, null, null, payout));
        String step = books.last().steps().get(0).id();
        books.decide(new BankSteps.BankAnswered(step, "bank", 9, "USD", Step.Outcome.SUCCEEDED, "").command("local"));
        books.decide(
                new Command("back", "local", Digest.OF_ID, null, null, new Returns.ReturnPayout("out", 2, null, null)));

        assertThat(notice(1).fee()).isZero();
        assertThat(notice(2).fee()).isEqualTo(2);
    }

    @Test
    void onlyWhatHappensToThePayeeWhileItIsSubscribedIsOwed() {
        sell("before", "b");
        decide(new Notices.Subscribe(SHOP, "ep", true));
        sell("other", "c");
        sell("during", "b");
        decide(new Notices.Subscribe(SHOP, "ep", false));
        sell("after", "b");

        assertThat(books.state.all(StateTable.NOTICES))
                .extracting(notice -> notice.order().order())
                .containsExactly("during@local", "during@local");
    }

    @Test
    void aNoticeIsTriedForADayAndThenLetsTheNextOneGo() {
        decide(new Notices.Subscribe(SHOP, "ep", true));
        sell("o", "b");
        List<Long> pauses = new ArrayList<>();
        while (due().equals(List.of(1L))) {
            decide(new Notices.Tried(SHOP, "ep", 1, false, "HTTP 500"));
            Instant next = notice(1).progress().nextTry();
            if (next != null) {
                pauses.add(Duration.between(books.last().time(), next).toSeconds());
                books.after("PT" + pauses.get(pauses.size() - 1) + "S");
            }
        }

        assertThat(pauses).startsWith(1L, 2L, 4L).endsWith(3600L).isSorted();
        assertThat(Duration.between(notice(1).time(), books.last().time()).toHours())
                .isEqualTo(24);
        assertThat(notice(1).progress().stage()).isEqualTo(Notice.DeliveryStage.FAILED);
        assertThat(due()).containsExactly(2L);
    }

    @Test
    void whateverTheOutcomesEachOrderIsToldInOrderAndAReplayOwesNothing() {
        decide(new Notices.Subscribe(SHOP, "ep", true));
        Random random = new Random(3);
        Map<String, List<Long>> heard = new HashMap<>();
        for (int i = 0; i < 100 || !due().isEmpty(); i++) {
            if (i < 100) {
                sell("o" + i, "b");
                books.accepts("refund_order order=o" + i);
            }
            Notice notice = notice(due().get(random.nextInt(due().size())));
            boolean delivered = random.nextBoolean();
            if (random.nextInt(4) == 0) {
                decide(new Notices.Resend(SHOP, "ep", notice.number()));
            }
            decide(new Notices.Tried(SHOP, "ep", notice.number(), delivered, "any"));
            if (delivered) {
                heard.computeIfAbsent(notice.order().order(), order -> new ArrayList<>())
                        .add(notice.order().version());
            }
        }

        assertThat(heard.values()).hasSize(100).containsOnly(List.of(1L, 2L, 3L));
        MemoryState replayed = new MemoryState();
        books.events.forEach(event -> Fold.apply(replayed, event));
        assertThat(replayed.all(StateTable.DUE_NOTICES)).isEmpty();
        assertThat(replayed.all(StateTable.LAST_NOTICES)).isEmpty();
    }
}
