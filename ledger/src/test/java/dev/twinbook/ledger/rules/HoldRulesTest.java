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
