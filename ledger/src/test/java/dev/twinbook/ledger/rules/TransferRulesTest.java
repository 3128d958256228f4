package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.legs;
import static dev.twinbook.ledger.Commands.outcome;
import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import org.junit.jupiter.api.Test;

class TransferRulesTest {
    private final TestBooks books = new TestBooks();

    @Test
    void upToMovesOwnMoneyAloneAndItsReplyKeepsTheAmount() {
        String sweep = "transfer from=a to=b up_to=50 currency=USD";
        books.fund("a", 100)
                .accepts("set_limits account=a credit_limit=500")
                .accepts("hold hold=h from=a to=c amount=20 currency=USD");
        assertThat(books.send("all", sweep).amount()).isEqualTo(50);
        assertThat(books.send("rest", sweep).amount()).isEqualTo(30);
        books.rejects("insufficient_funds", sweep)
                .rejects("insufficient_funds", "transfer from=bank to=b up_to=1 currency=USD")
                .fund("a", 100);
        assertThat(books.send("rest", sweep).amount()).isEqualTo(30);
        books.accepts("reverse transfer=rest").has("b", 50);
    }

    @Test
    void creditIsAvailableAndStaysUntilItIsSetAgain() {
        books.accepts("set_limits account=a credit_limit=100")
                .accepts("hold hold=h from=a to=b amount=80 currency=USD")
                .rejects("insufficient_funds", transfer("a", "b", 21))
                .accepts("release_hold hold=h")
                .has("a", 0)
                .accepts("set_limits account=a per_day=500");
        assertThat(books.account("a").available()).isEqualTo(100);
        books.accepts(transfer("a", "b", 100)).has("a", -100).rejects("insufficient_funds", transfer("a", "b", 1));
        books.accepts("set_limits account=a credit_limit=0");
        assertThat(books.account("a").limits()).isNull();
        assertThat(books.account("a").available()).isEqualTo(-100);
        books.accepts("set_limits account=b credit_limit=" + Long.MAX_VALUE);
        assertThat(books.account("b").available()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void settlementPaysOutNoCredit() {
        books.fund("a", 10).accepts("set_limits account=a credit_limit=100");
        Command payout = Commands.of("p", "payout account=a channel=card amount=11 currency=USD destination=d");
        Command bySettlement = new Command("sys.settle.1", "local", payout.digest(), null, null, payout.action());
        assertThat(books.decide(bySettlement).reason()).isEqualTo(Reason.INSUFFICIENT_FUNDS);
        assertThat(books.decide(payout).status()).isEqualTo(Status.PENDING);
    }

    @Test
    void anIdIsAnsweredOnce() {
        books.fund("a", 100);
        Reply first = books.send("K", transfer("a", "b", 10));
        Reply again = books.send("K", transfer("a@local", "b", 10));
        assertThat(again)
                .isEqualTo(new Reply("K", Status.ACCEPTED, "local", first.seq(), null, null, true, 1L, null, null));
        Reply other = books.send("K", transfer("a", "b", 11));
        assertThat(other.reason()).isEqualTo(Reason.ID_CONFLICT);
        assertThat(other.seq()).isNull();
        books.has("a", 90);
    }

    @Test
    void legsAreCheckedInOrderAndReversedLastFirst() {
        books.fund("a", 10).rejects("insufficient_funds", legs("b>c:5", "a>b:5"));
        assertThat(outcome(books.send("T", legs("a>b:5", "b>c:5")))).isEqualTo("accepted");
        books.has("c", 5).accepts("reverse transfer=T").has("a", 10).has("b", 0).has("c", 0);
        books.rejects("already_reversed", "reverse transfer=T").rejects("unknown_transfer", "reverse transfer=U");
    }

    @Test
    void onlyAnAcceptedTransferWhoseMoneyIsStillThereIsReversed() {
        books.send("refused", transfer("a", "b", 1));
        books.send("T", transfer("bank", "a", 5));
        books.accepts(transfer("a", "b", 1));
        books.rejects("unknown_transfer", "reverse transfer=refused")
                .rejects("insufficient_funds", "reverse transfer=T");
        books.fund("a", 1).accepts("reverse transfer=T");
    }

    @Test
    void eachLegHasItsEntries() {
        books.fund("a", 200)
                .rejects("insufficient_funds", legs("a>b:150", "a>b:51"))
                .accepts(legs("a>b:150", "a>b:50"));
        assertThat(books.last().entries())
                .containsExactly(
                        new Entry("a@local", "USD", -150, 50, 3),
                        new Entry("b@local", "USD", 150, 150, 2),
                        new Entry("a@local", "USD", -50, 0, 4),
                        new Entry("b@local", "USD", 50, 200, 3));
    }

    @Test
    void accountsMustFit() {
        books.accepts("open_account account=yen currency=JPY")
                .rejects("account_exists", "open_account account=a currency=JPY")
                .rejects("currency_mismatch", transfer("bank", "yen", 1))
                .rejects("unknown_account", transfer("bank", "nobody", 1))
                .rejects("wrong_set", legs("bank>a:1", "a>b@far:1"));
    }

    @Test
    void balancesAreExactTo64Bits() {
        books.fund("a", 9007199254740993L).has("a", 9007199254740993L);
        books.fund("a", Long.MAX_VALUE - 9007199254740993L)
                .rejects("overflow", transfer("bank", "a", 1))
                .rejects("overflow", transfer("bank", "b", 2))
                .rejects("overflow", "hold hold=h from=bank to=b amount=2 currency=USD");
    }

    @Test
    void aFreezeStopsMoneyOutAndNewPaymentsIn() {
        books.fund("a", 10).send("T", transfer("a", "b", 4));
        books.accepts("freeze_account account=a")
                .rejects("account_frozen", transfer("a", "b", 1))
                .rejects("account_frozen", transfer("b", "a", 1))
                .accepts("reverse transfer=T")
                .accepts("unfreeze_account account=a")
                .accepts(transfer("a", "b", 10));
    }

    @Test
    void onlyAnEmptyAccountCloses() {
        books.fund("a", 1).rejects("account_not_empty", "close_account account=a");
        books.accepts("hold hold=h from=a to=b amount=1 currency=USD")
                .rejects("account_not_empty", "close_account account=b")
                .accepts("release_hold hold=h")
                .accepts("create_order order=o payee=b payer=c amount=1 currency=USD")
                .rejects("account_not_empty", "close_account account=b")
                .rejects("account_not_empty", "close_account account=c")
                .accepts("cancel_order order=o")
                .accepts("close_account account=b")
                .rejects("account_closed", transfer("a", "b", 1))
                .rejects("account_closed", "unfreeze_account account=b")
                .rejects("account_exists", "open_account account=b currency=USD");
    }

    @Test
    void limitsCountTheWholeCommandAndTheWholeDay() {
        books.fund("a", 1000)
                .accepts(transfer("a", "b", 30))
                .accepts("set_limits account=a per_payment=50 per_day=100");
        books.rejects("limit_exceeded", transfer("a", "b", 51))
                .rejects("limit_exceeded", legs("a>b:30", "a>c:30"))
                .accepts("hold hold=h from=a to=b amount=50 currency=USD")
                .rejects("limit_exceeded", transfer("a", "b", 21))
                .accepts("capture_hold hold=h amount=40")
                .accepts(transfer("a", "b", 30))
                .rejects("limit_exceeded", transfer("a", "b", 1))
                .after("PT12H")
                .accepts(transfer("a", "b", 50))
                .accepts("set_limits account=a per_day=500")
                .accepts(transfer("a", "b", 450));
    }

    @Test
    void whatNeedsAdminIsForbiddenAndNotRemembered() {
        books.fund("a", 100)
                .accepts("create_order order=o payee=b amount=100 fee=10 currency=USD")
                .accepts("pay_order order=o payer=a")
                .rejects("forbidden", transfer("bank", "sys.escrow.USD", 1))
                .rejects("forbidden", transfer("sys.escrow.USD", "a", 1))
                .accepts(transfer("sys.fees.USD", "c", 1));
        books.as()
                .rejects("forbidden", "open_account account=d currency=USD allow_negative=true")
                .rejects("forbidden", "freeze_account account=a")
                .rejects("forbidden", "unfreeze_account account=a")
                .rejects("forbidden", "set_limits account=a");
        assertThat(books.send("K", transfer("sys.fees.USD", "c", 1)).seq()).isNull();
        assertThat(outcome(books.send("K", transfer("b", "c", 1)))).isEqualTo("accepted");
    }

    @Test
    void prefixesGuardTheAccountThatIsReallyDebited() {
        books.fund("a", 100).send("T", transfer("a", "c", 1));
        books.accepts("hold hold=h from=a to=b amount=1 currency=USD")
                .accepts("create_order order=unpaid payee=b payer=a amount=1 currency=USD")
                .accepts("create_order order=paid payee=c payer=a amount=1 currency=USD")
                .accepts("pay_order order=paid");
        books.as("b")
                .rejects("forbidden", transfer("a", "b", 1))
                .rejects("forbidden", "capture_hold hold=h")
                .rejects("forbidden", "pay_order order=unpaid")
                .rejects("forbidden", "refund_order order=paid")
                .rejects("forbidden", "reverse transfer=T");
        books.as("a").accepts("capture_hold hold=h").accepts("pay_order order=unpaid");
    }

    @Test
    void anImpossibleEventStopsTheFold() {
        Event funding = books.fund("a", 5).last();
        assertThatThrownBy(() -> Fold.apply(books.state, funding)).hasMessageContaining("impossible");
    }
}
