package dev.twinbook.ledger.rules;

import static dev.twinbook.ledger.Commands.batch;
import static dev.twinbook.ledger.Commands.outcome;
import static dev.twinbook.ledger.Commands.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.reply.Reply;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchRulesTest {
    private final TestBooks books = new TestBooks().fund("a", 100);

    @Test
    void membersSeeEarlierOnesAndAreNamedAfterTheBatch() {
        String words = batch("open_account account=d currency=USD", transfer("a", "d", 60), transfer("d", "b", 50))
                + " reference=invoice";
        Reply reply = books.send("K", words);

        books.has("a", 40).has("d", 10).has("b", 50);
        List<Event> events = books.events.subList(books.events.size() - 4, books.events.size());
        assertThat(events).extracting(Event::command).containsExactly("K/0", "K/1", "K/2", "K");
        assertThat(events).extracting(Event::reference).containsOnly("invoice");
        assertThat(books.last().type()).isEqualTo(EventType.BATCH_ACCEPTED);
        assertThat(reply).isEqualTo(books.last().reply());
        assertThat(reply.index()).isNull();

        assertThat(books.send("K", words).duplicate()).isTrue();
        assertThat(outcome(books.send("K", batch(transfer("a", "b", 1))))).isEqualTo("id_conflict");
        assertThat(outcome(books.send("K/1", transfer("a", "b", 1)))).isEqualTo("id_conflict");
        books.accepts("reverse transfer=K/2").has("d", 60).has("a", 40);
    }

    @Test
    void theMembersOfTheLongestIdCanBeReversed() {
        String id = "k".repeat(CommandLimits.ID);
        books.send(id, batch(transfer("a", "b", 5)));
        books.accepts("reverse transfer=" + id + "/0").has("a", 100);
    }

    @Test
    void aRejectionIsOneEventThatKeepsItsIndexAndTakesTheIds() {
        String words = batch(transfer("a", "b", 60), transfer("a", "c", 60));
        int before = books.events.size();
        assertThat(books.send("K", words).index()).isEqualTo(1);
        assertThat(books.events).hasSize(before + 1);

        Reply again = books.fund("a", 100).send("K", words);
        assertThat(List.of(outcome(again), again.index(), again.duplicate()))
                .containsExactly("insufficient_funds", 1, true);
        assertThat(outcome(books.send("K/0", transfer("a", "b", 60)))).isEqualTo("id_conflict");
        books.rejects("unknown_transfer", "reverse transfer=K/0").has("b", 0);
    }

    @Test
    void aMembersIdThatIsTakenRefusesTheBatchAndStaysAsItWas() {
        books.send("K/1", transfer("a", "b", 1));
        Reply reply = books.send("K", batch(transfer("a", "b", 999), transfer("a", "b", 1)));

        assertThat(outcome(reply)).isEqualTo("id_conflict");
        assertThat(reply.index()).isEqualTo(1);
        assertThat(reply.seq()).isNull();
        books.accepts("reverse transfer=K/1");
    }

    @Test
    void whatHoldsOutsideHoldsInside() {
        books.accepts("set_limits account=a per_payment=50 per_day=70").accepts("freeze_account account=c");
        books.decide(LockBooks.command("local", LocalDate.parse("2026-01-31")));
        refusesSecond("limit_exceeded", transfer("a", "b", 50));
        refusesSecond("limit_exceeded", "hold hold=h from=a to=b amount=50 currency=USD");
        refusesSecond("account_frozen", transfer("a", "c", 1));
        refusesSecond("period_closed", transfer("a", "b", 1) + " effective_on=2026-01-31");
        refusesSecond("wrong_set", transfer("x@far", "y@far", 1));
        refusesSecond("would_wait", transfer("a", "y@far", 1));
        refusesSecond("would_wait", "payout account=a channel=card amount=1 currency=USD destination=d");
        books.as("a");
        refusesSecond("forbidden", transfer("bank", "a", 1));
        refusesSecond("forbidden", "set_limits account=a");
        books.accepts(batch(transfer("a", "b", 25), transfer("a", "b", 25)))
                .rejects("limit_exceeded", batch(transfer("a", "b", 11), transfer("a", "b", 10)));
    }

    private void refusesSecond(String reason, String member) {
        Reply reply = books.send("b" + books.events.size(), batch(transfer("a", "b", 1), member));
        assertThat(outcome(reply)).as(member).isEqualTo(reason);
        assertThat(reply.index()).isEqualTo(1);
        books.has("a", 100);
    }

    @Test
    void membersKeepToATokensOwnNames() {
        Command foreign =
                Commands.of("a.1", batch(transfer("a", "b", 1), "hold hold=h from=a to=b amount=1 currency=USD"));
        Reply reply = books.decide(
                new OwnNames(List.of("a.")).enforce(List.of(foreign)).get(0));

        assertThat(outcome(reply)).isEqualTo("forbidden");
        assertThat(reply.index()).isEqualTo(1);
        books.has("a", 100);
    }

    @Test
    void aMemberWithoutASetGoesWithTheBatch() {
        Command command = Commands.of("K", batch(transfer("x@far", "y@far", 1), "reverse transfer=K/0"));
        assertThat(((CommandBatch) command.action()).members())
                .extracting(Command::set)
                .containsOnly("far");
    }

    @Test
    void statedLimitsHold() {
        String one = transfer("bank", "a", 1);
        books.accepts(batch(times(CommandLimits.BATCH_COMMANDS, one)));
        assertInvalid(batch(times(CommandLimits.BATCH_COMMANDS + 1, one)), "commands must hold 1 to 1000");
        assertInvalid(batch(), "commands must hold 1 to 1000");
        assertInvalid(batch(one, batch(one)), "commands[1].commands must not be given");
        assertInvalid(batch(one + " id=own"), "commands[0].id must not be given");
        assertInvalid(batch(one, one + " fee=1"), "commands[1].fee does not belong");

        String wide = Commands.legs(times(CommandLimits.LEGS, "bank>b:1"));
        books.accepts(batch(times(10, wide))).rejects("invalid", batch(times(11, wide)));
        String large = "put_document document=d content=" + "x".repeat(5 << 20);
        books.rejects("invalid", batch(large, large));
    }

    @Test
    void eachEventOfABasketCountsAllOfIt() {
        books.accepts(Commands.basket("o", CommandLimits.PARTS, CommandLimits.FEES))
                .accepts("pay_order order=o");
        String refund = "refund_order order=o part=0 amount=1";

        assertThat(books.send("many", batch(times(CommandLimits.BATCH_COMMANDS, refund)))
                        .message())
                .isEqualTo("commands must hold at most 8 MiB of documents, metadata, baskets and approvals");
        books.accepts(batch(times(CommandLimits.PARTS, refund)));
    }

    @Test
    void aBasketsMetadataIsCountedInCharactersForEachPartAndFee() {
        String basket = Commands.basket("o", CommandLimits.PARTS, CommandLimits.FEES) + " metadata={'k':'%s'}";
        books.rejects("invalid", basket.formatted("😀".repeat(909))).accepts(basket.formatted("😀".repeat(908)));
    }

    private static String[] times(int count, String words) {
        return Collections.nCopies(count, words).toArray(String[]::new);
    }

    private static void assertInvalid(String words, String message) {
        assertThatThrownBy(() -> Commands.of("K", words)).cause().hasMessageStartingWith(message);
    }
}
