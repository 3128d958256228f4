package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HoldRulesTest {
    private final TestBooks books = new TestBooks().fund("a", 5000);

    private static String hold(String name, long amount) {
        return "hold hold=" + name + " from=a to=b currency=USD amount=" + amount;
    }

    @Test
    void aHoldIsCapturedInPartsAndChanged() {
        TestBooks parts = new TestBooks().fund("a", 100);
        parts.accepts("hold hold=p from=a to=b amount=50 currency=USD expires_in=PT1H")
                .accepts("capture_hold hold=p amount=10 final=false")
                .holds("a", 40)
                .has("b", 10)
                .rejects("capture_exceeds_hold", "capture_hold hold=p amount=41 final=false")
                .rejects("insufficient_funds", "update_hold hold=p amount=91")
                .accepts("update_hold hold=p amount=90")
                .accepts("update_hold hold=p expires_in=PT3H")
                .after("PT2H")
                .holds("a", 90)
                .accepts("update_hold hold=p amount=5")
                .holds("a", 5)
                .after("PT1H")
                .holds("a", 0)
                .rejects("illegal_transition", "update_hold hold=p amount=5");
        parts.accepts("hold hold=q from=a to=b amount=90 currency=USD")
                .accepts("capture_hold hold=q amount=90 final=false")
                .accepts("close_account account=a");
    }

    @Test
    void raisingAHoldGetsRoundNoLimit() {
        TestBooks limited = new TestBooks().fund("a", 1_000);
        limited.accepts("set_limits account=a per_payment=100 per_day=100")
                .accepts("hold hold=p from=a to=b amount=80 currency=USD")
                .after("P1D")
                .rejects("limit_exceeded", "update_hold hold=p amount=101")
                .accepts("transfer from=a to=b amount=70 currency=USD")
                .accepts("update_hold hold=p amount=100")
                .rejects("limit_exceeded", "transfer from=a to=b amount=11 currency=USD")
                .accepts("release_hold hold=p")
                .rejects("limit_exceeded", "transfer from=a to=b amount=31 currency=USD")
                .accepts("transfer from=a to=b amount=30 currency=USD");
    }

    @Test
    void heldMoneyIsNotAvailable() {
        IntStream.range(0, 5).forEach(i -> books.accepts(hold("h" + i, 1000)));
        books.rejects("insufficient_funds", hold("h5", 1000))
                .rejects("insufficient_funds", transfer("a", "b", 1))
                .rejects("unknown_hold", "capture_hold hold=h5")
                .rejects("hold_exists", hold("h0", 1))
                .has("a", 5000)
                .holds("a", 5000);
    }

    @Test
    void aCaptureTakesOnceAndFreesTheRest() {
        books.accepts(hold("h", 10))
                .rejects("capture_exceeds_hold", "capture_hold hold=h amount=11")
                .accepts("capture_hold hold=h amount=7")
                .rejects("illegal_transition", "capture_hold hold=h amount=3")
                .rejects("illegal_transition", "release_hold hold=h")
                .has("b", 7)
                .holds("a", 0);
    }

    @Test
    void aHoldExpiresOnce() {
        books.accepts(hold("h", 10) + " expires_in=PT2S").after("PT1.999S").holds("a", 10);
        books.after("PT0.001S").holds("a", 0).rejects("illegal_transition", "capture_hold hold=h");
        assertThat(books.state.all(StateTable.DEADLINES)).isEmpty();
    }

    @Test
    void aFrozenAccountsHoldCanBeFreedButNotCaptured() {
        books.accepts(hold("h", 10) + " expires_in=PT2S")
                .accepts("freeze_account account=a")
                .rejects("account_frozen", "capture_hold hold=h")
                .accepts("release_hold hold=h")
                .holds("a", 0);
        assertThat(books.state.all(StateTable.DEADLINES)).isEmpty();
    }
}
