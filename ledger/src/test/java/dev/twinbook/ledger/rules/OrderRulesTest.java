package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.schemas.event.OrderState;
import org.junit.jupiter.api.Test;

class OrderRulesTest {
    private static final String ORDER = "create_order order=o payee=b currency=USD";

    private final TestBooks books = new TestBooks().fund("a", 10_000);

    @Test
    void theFeeIsGivenUpInProportion() {
        books.accepts(ORDER + " amount=10000 fee=300 confirm_within=P7D");
        books.accepts("pay_order order=o payer=a").has("sys.escrow.USD", 10_000).order("o", OrderState.PAID);
        books.accepts("refund_order order=o amount=3333")
                .has("sys.escrow.USD", 6667)
                .order("o", OrderState.PAID);
        books.accepts("confirm_order order=o")
                .has("sys.escrow.USD", 0)
                .has("b", 6466)
                .has("sys.fees.USD", 201);
        books.accepts("refund_order order=o amount=3333")
                .has("b", 3233)
                .has("sys.fees.USD", 101)
                .order("o", OrderState.CLOSED);
        books.accepts("refund_order order=o").has("b", 0).has("sys.fees.USD", 0).order("o", OrderState.REFUNDED);
        books.has("a", 10_000);
    }

    @Test
    void theFeeIsExactForTheLargestAmounts() {
        long max = Long.MAX_VALUE - 10_000;
        books.fund("a", max)
                .accepts(ORDER + " amount=" + max + " fee=" + (max - 1))
                .accepts("pay_order order=o payer=a")
                .accepts("refund_order order=o amount=" + (max - 1))
                .has("sys.fees.USD", 1)
                .has("b", 0);
    }

    @Test
    void refundsNeverExceedThePayment() {
        books.accepts(ORDER + " amount=100")
                .rejects("illegal_transition", "refund_order order=o")
                .accepts("pay_order order=o payer=a")
                .order("o", OrderState.CLOSED)
                .accepts("refund_order order=o amount=60")
                .rejects("refund_exceeds_payment", "refund_order order=o amount=60")
                .accepts("refund_order order=o amount=40")
                .rejects("refund_exceeds_payment", "refund_order order=o amount=1");
    }

    @Test
    void aRefundAfterClosingNeedsThePayeesFunds() {
        books.accepts(ORDER + " amount=100 fee=10")
                .accepts("pay_order order=o payer=a")
                .accepts(transfer("b", "c", 1))
                .rejects("insufficient_funds", "refund_order order=o")
                .fund("b", 1)
                .accepts(transfer("sys.fees.USD", "c", 10))
                .accepts("freeze_account account=a")
                .accepts("refund_order order=o")
                .has("a", 10_000);
    }

    @Test
    void onlyTheTablesMovesAreMade() {
        books.rejects("unknown_order", "pay_order order=o payer=a")
                .accepts(ORDER + " amount=100 payer=a confirm_within=PT1H")
                .rejects("order_exists", ORDER + " amount=1")
                .rejects("illegal_transition", "confirm_order order=o")
                .rejects("payer_mismatch", "pay_order order=o payer=bank")
                .accepts("pay_order order=o")
                .rejects("illegal_transition", "pay_order order=o")
                .rejects("illegal_transition", "cancel_order order=o")
                .accepts("confirm_order order=o")
                .rejects("illegal_transition", "confirm_order order=o");
    }

    @Test
    void anOrderThatIsNotPaidInTimeIsCancelled() {
        books.accepts(ORDER + " amount=100").after("PT29M").order("o", OrderState.CREATED);
        books.after("PT1M").order("o", OrderState.CANCELLED).rejects("illegal_transition", "pay_order order=o payer=a");
    }

    @Test
    void theConfirmDeadlineRunsFromThePayment() {
        books.accepts(ORDER + " amount=100 confirm_within=PT1H").after("PT20M").accepts("pay_order order=o payer=a");
        books.after("PT59M").accepts("refund_order order=o amount=1").order("o", OrderState.PAID);
        books.accepts("freeze_account account=b")
                .after("PT1M")
                .order("o", OrderState.CLOSED)
                .has("b", 99);
    }

    @Test
    void aConfirmDeadlineThatWouldOverflowLeavesTheMoneyInEscrow() {
        books.accepts("open_account account=mint currency=USD allow_negative=true")
                .accepts(transfer("mint", "b", Long.MAX_VALUE))
                .accepts(ORDER + " amount=100 confirm_within=PT1H")
                .accepts("pay_order order=o payer=a")
                .after("PT1H")
                .order("o", OrderState.PAID)
                .has("sys.escrow.USD", 100);
        assertThat(books.state.all(StateTable.DEADLINES)).isEmpty();
        books.accepts("refund_order order=o").has("a", 10_000);
    }

    @Test
    void anOrdersEventsCarryItsReference() {
        books.accepts(ORDER + " amount=100 reference=R1").accepts("pay_order order=o payer=a");
        assertThat(books.last().reference()).isEqualTo("R1");
    }
}
