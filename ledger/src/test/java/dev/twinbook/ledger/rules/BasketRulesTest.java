package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BasketRulesTest {
    private static final String SOURCES =
            "pay_order order=o sources=[{'account':'voucher','amount':500},{'account':'wallet','up_to':9000},{'channel':'card'}]";
    private static final List<String> COLUMNS =
            List.of("sys.escrow.USD", "a", "b", "c", "commission", "vat", "sys.channel.card.USD", "wallet");

    private static TestBooks created() {
        TestBooks books = new TestBooks();
        Stream.of("commission", "vat", "voucher", "wallet")
                .forEach(name -> books.accepts("open_account currency=USD account=" + name));
        return books.fund("voucher", 500)
                .fund("wallet", 3000)
                .accepts("create_order order=o currency=USD confirm_within=P1D parts=[" + part("a", 5000) + ","
                        + part("b", 3000) + "," + part("c", 2000) + "]");
    }

    private static String part(String payee, int amount) {
        return "{'part':'%s','payee':'%s','amount':%d,'fees':[{'to':'commission','amount':%d},{'to':'vat','amount':%d}]}"
                .formatted(payee, payee, amount, amount / 10, amount * 19 / 1000);
    }

    private static Step viaBank(TestBooks books, String id, String words, Step.Outcome outcome) {
        assertThat(Commands.outcome(books.send(id, words))).isEqualTo("pending");
        Step step = books.last().steps().get(0);
        answer(books, step, outcome);
        return step;
    }

    private static void answer(TestBooks books, Step step, Step.Outcome outcome) {
        books.decide(
                new BankSteps.BankAnswered(step.id(), "card", step.amount(), "USD", outcome, "no").command("local"));
    }

    private static TestBooks paid() {
        TestBooks books = created();
        viaBank(books, "pay", SOURCES, Step.Outcome.SUCCEEDED);
        return books;
    }

    private static long[] balances(TestBooks books) {
        return COLUMNS.stream()
                .map(books::account)
                .mapToLong(account -> account == null ? 0 : account.balance())
                .toArray();
    }

    @Test
    void aBasketIsPaidConfirmedRefundedAndDisputedByParts() {
        TestBooks books = paid();
        assertThat(balances(books)).containsExactly(10000, 0, 0, 0, 0, 0, -6500, 0);
        assertThat(balances(books.accepts("confirm_order order=o part=a")))
                .containsExactly(5000, 4405, 0, 0, 500, 95, -6500, 0);
        assertThat(NoticeQueues.payeesOf(books.last())).containsExactly("a@local");
        books.accepts("confirm_order order=o part=b").rejects("invalid", "refund_order order=o amount=1");
        viaBank(books, "r", "refund_order order=o part=b amount=1000", Step.Outcome.SUCCEEDED);
        assertThat(balances(books)).containsExactly(2000, 4405, 1762, 0, 700, 133, -5500, 0);
        books.send("cb", "chargeback_order order=o part=c amount=2000 fee=1500");
        assertThat(balances(books)).containsExactly(0, 4405, 1762, -1500, 700, 133, -2000, 0);
        books.accepts("reverse_chargeback chargeback=cb")
                .rejects("already_reversed", "reverse_chargeback chargeback=cb")
                .order("o", OrderState.PAID)
                .accepts("confirm_order order=o part=c")
                .order("o", OrderState.CLOSED);
        assertThat(balances(books)).containsExactly(0, 4405, 1762, 262, 900, 171, -4000, 0);
    }

    @Test
    void aChargebackAndItsReversalLeaveNoTrace() {
        long[] without = balances(paid().after("P2D"));
        Random random = new Random(1);
        for (int run = 0; run < 100; run++) {
            TestBooks books = paid();
            List<String> steps = new ArrayList<>(List.of(
                    "confirm_order order=o part=a", "confirm_order order=o part=b", "confirm_order order=o part=c"));
            Collections.shuffle(steps, random);
            int at = random.nextInt(4);
            steps.add(
                    at,
                    "chargeback_order order=o part=" + "abc".charAt(random.nextInt(3)) + " amount="
                            + (1 + random.nextInt(2000)));
            steps.add(at + 1 + random.nextInt(4 - at), "reverse_chargeback chargeback=s" + at);
            for (int i = 0; i < steps.size(); i++) {
                assertThat(Commands.outcome(books.send("s" + i, steps.get(i)))).isEqualTo("accepted");
            }
            assertThat(balances(books)).as("%s", steps).isEqualTo(without);
        }
    }

    @Test
    void aFullChargebackInEscrowLeavesThePayeeAndThePlatformNothing() {
        TestBooks books = new TestBooks()
                .accepts("create_order order=o payee=a amount=10000 fee=300 currency=USD confirm_within=P1D");
        viaBank(books, "pay", "pay_order order=o channel=card", Step.Outcome.SUCCEEDED);
        assertThat(books.last().order().parts()).isNull();
        books.accepts("chargeback_order order=o amount=10000 fee=150")
                .after("P2D")
                .order("o", OrderState.CLOSED)
                .has("a", -150)
                .has("sys.escrow.USD", 0)
                .has("sys.channel.card.USD", 150);
        assertThat(books.account("sys.fees.USD")).isNull();
    }

    @Test
    void aChargebackAfterARefundOverdrawsThePayee() {
        TestBooks books = paid();
        viaBank(books, "r", "refund_order order=o", Step.Outcome.SUCCEEDED);
        books.has("wallet", 3000)
                .has("voucher", 500)
                .accepts("chargeback_order order=o part=c amount=2000")
                .has("c", -2000);
    }

    @Test
    void aDeclinedCardGivesEverySourceItsMoneyBack() {
        TestBooks books = created();
        viaBank(books, "pay", SOURCES, Step.Outcome.FAILED);
        books.has("wallet", 3000).has("voucher", 500).has("sys.escrow.USD", 0).order("o", OrderState.CREATED);
    }

    @Test
    void aReturnedRefundIsBookedOnceInEitherOrderAndCanBePaidAgain() {
        for (boolean bankFirst : List.of(true, false)) {
            TestBooks books = paid();
            long[] before = balances(books);
            Step refund = viaBank(books, "r", "refund_order order=o part=b", Step.Outcome.SUCCEEDED);
            if (!bankFirst) {
                books.accepts("return_refund refund=r");
            }
            answer(books, refund, Step.Outcome.FAILED);
            assertThat(balances(books.rejects("already_reversed", "return_refund refund=r")))
                    .isEqualTo(before);
            viaBank(books, "again", "refund_order order=o part=b", Step.Outcome.SUCCEEDED);
            books.has("sys.escrow.USD", 7000);
        }
    }

    @Test
    void onlyAnAdminsRefundOverdrawsAFeeAccount() {
        TestBooks books = created()
                .fund("wallet", 7000)
                .accepts("pay_order order=o payer=wallet")
                .accepts("confirm_order order=o")
                .accepts(Commands.transfer("commission", "voucher", 1000))
                .accepts("refund_order order=o part=a")
                .has("commission", -500)
                .accepts(Commands.transfer("b", "voucher", 1))
                .rejects("insufficient_funds", "refund_order order=o part=b");
        books.as("c@").rejects("insufficient_funds", "refund_order order=o part=c");
    }

    @Test
    void aShareOfAnOrderGivesNoRightToChargeItsCard() {
        created().as("wallet@", "voucher@").rejects("forbidden", SOURCES);
    }

    @Test
    void aPayeeActsOnlyForItsOwnPart() {
        paid().as("a@")
                .rejects("forbidden", "confirm_order order=o")
                .rejects("forbidden", "refund_order order=o part=b")
                .rejects("forbidden", "confirm_order order=o part=none")
                .accepts("confirm_order order=o part=a");
    }
}
