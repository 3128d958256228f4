package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.EventType;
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

    private boolean lock(String day) {
        return LockBooks.isLocked(books.decide(LockBooks.command("local", LocalDate.parse(day))));
    }
}
