package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

/** Today is 1 March 2026. */
class EffectiveDatesTest {
    private static final String PAY = "transfer from=bank to=a amount=5 currency=USD";

    private final TestBooks books = new TestBooks();

    @Test
    void aDayUpToTodayIsKeptInTheEvent() {
        books.accepts(PAY + " effective_on=2026-03-01").accepts(PAY + " effective_on=2025-12-31");
        assertThat(books.last().effectiveOn()).isEqualTo("2025-12-31");
        books.rejects("invalid", PAY + " effective_on=2026-03-02").accepts(PAY);
        assertThat(books.last().effectiveOn()).isNull();
    }

    @Test
    void theDayIsPartOfACommandsMeaning() {
        books.send("t", PAY + " effective_on=2026-02-01");
        assertThat(Commands.outcome(books.send("t", PAY + " effective_on=2026-02-02")))
                .isEqualTo("id_conflict");
    }

    @Test
    void fundsAreCheckedAgainstThePresent() {
        books.accepts(PAY)
                .accepts("transfer from=a to=b amount=5 currency=USD effective_on=2020-01-01")
                .has("b", 5);
    }

    @Test
    void aReversalKeepsTheReferenceAndIsNeverEarlier() {
        books.send("dated", PAY + " effective_on=2026-02-10 reference=inv-1");
        books.send("plain", PAY + " reference=inv-2");
        books.after("P2D")
                .rejects("invalid", "reverse transfer=dated effective_on=2026-02-09")
                .rejects("invalid", "reverse transfer=plain effective_on=2026-02-28")
                .accepts("reverse transfer=dated effective_on=2026-02-10");
        assertThat(books.last().reference()).isEqualTo("inv-1");
        books.accepts("reverse transfer=plain effective_on=2026-03-01 reference=own");
        assertThat(books.last().reference()).isEqualTo("own");
    }

    @Test
    void aLockRefusesDaysUpToItsOwnAndOnlyMovesOn() {
        books.send("t", PAY + " effective_on=2026-02-10");
        assertThat(lock("2026-03-01")).isFalse();
        assertThat(lock("2026-02-28")).isTrue();
        assertThat(books.last().type()).isEqualTo(EventType.BOOKS_LOCKED);
        int events = books.events.size();
        assertThat(lock("2026-01-31")).isTrue();
        assertThat(books.events).hasSize(events);
        books.rejects("period_closed", PAY + " effective_on=2026-02-28")
                .rejects("period_closed", "reverse transfer=t effective_on=2026-02-20")
                .accepts(PAY + " effective_on=2026-03-01")
                .accepts("reverse transfer=t");
        assertThat(books.send("t", PAY + " effective_on=2026-02-10").duplicate())
                .isTrue();
    }

    @Test
    void aRejectedImportCanBeSentAgainUnderItsId() {
        String row = "import_transfer from=a to=late amount=5 currency=USD effective_on=2026-01-15";
        assertThat(Commands.outcome(books.send("old", row))).isEqualTo("unknown_account");
        books.accepts("open_account account=late currency=USD");
        assertThat(Commands.outcome(books.send("old", row))).isEqualTo("accepted");
        books.has("late", 5);
    }

    @Test
    void aChargebackIsNeverDatedBeforeTheBankPaid() {
        books.accepts("create_order order=o payee=a amount=100 currency=USD");
        books.send("pay", "pay_order order=o channel=card");
        String charge = books.last().steps().get(0).id();
        books.after("P1D")
                .decide(new BankSteps.BankAnswered(charge, "card", 100, "USD", Step.Outcome.SUCCEEDED, "")
                        .command("local"));
        books.after("P2D")
                .rejects("invalid", "chargeback_order order=o amount=10 effective_on=2026-03-01")
                .accepts("chargeback_order order=o amount=10 effective_on=2026-03-02");
    }

    private boolean lock(String day) {
        return LockBooks.isLocked(books.decide(LockBooks.command("local", LocalDate.parse(day))));
    }
}
