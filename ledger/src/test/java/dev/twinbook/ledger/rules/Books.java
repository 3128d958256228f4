package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.MemoryState;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One Set under the rules alone. It starts with a bank that may be overdrawn, and the empty accounts a, b and c. */
final class Books {
    final MemoryState state = new MemoryState();
    final List<Event> events = new ArrayList<>();
    Caller caller = Commands.ADMIN;
    private Instant now = Instant.parse("2026-03-01T12:00:00Z");
    private int ids;

    Books() {
        accepts("open_account account=bank currency=USD allow_negative=true");
        Stream.of("a", "b", "c").forEach(name -> accepts("open_account account=" + name + " currency=USD"));
    }

    Reply send(String id, String words) {
        return decide(Commands.of(id, words));
    }

    Reply decide(Command command) {
        Moment moment = new Moment(
                "local",
                1,
                events.size() + 1,
                now,
                LocalDate.ofInstant(now, ZoneOffset.UTC).toEpochDay());
        Decision decision = Rules.decide(state, caller, command, moment);
        if (decision.event() != null) {
            Event stored = Schemas.EVENTS.decode(Schemas.EVENTS.encode(decision.event()));
            assertThat(stored).isEqualTo(decision.event());
            Fold.apply(state, stored);
            events.add(stored);
        }
        return decision.reply();
    }

    Books accepts(String words) {
        assertThat(Commands.outcome(send("auto-" + ++ids, words))).as(words).isEqualTo("accepted");
        return this;
    }

    Books rejects(String reason, String words) {
        List<Account> before = state.all(Table.ACCOUNTS);
        assertThat(Commands.outcome(send("auto-" + ++ids, words))).as(words).isEqualTo(reason);
        assertThat(state.all(Table.ACCOUNTS)).isEqualTo(before);
        return this;
    }

    Books fund(String account, long amount) {
        return accepts(Commands.transfer("bank", account, amount));
    }

    Books as(String... prefixes) {
        caller = new Caller(Commands.ADMIN.origin(), false, List.of(prefixes));
        return this;
    }

    Books after(String duration) {
        now = now.plus(Duration.parse(duration));
        state.scan(Table.DEADLINES, "", Deadline.keyAt(now.plusMillis(1)), Integer.MAX_VALUE)
                .forEach(deadline -> decide(deadline.command()));
        return this;
    }

    Books has(String account, long balance) {
        assertThat(account(account).balance()).as(account).isEqualTo(balance);
        return this;
    }

    Books holds(String account, long held) {
        assertThat(account(account).held()).as(account).isEqualTo(held);
        return this;
    }

    Books order(String name, OrderState expected) {
        assertThat(state.get(Table.ORDERS, name + "@local").state()).isEqualTo(expected);
        return this;
    }

    Account account(String name) {
        return state.get(Table.ACCOUNTS, name + "@local");
    }

    Event last() {
        return events.get(events.size() - 1);
    }
}
