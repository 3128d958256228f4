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
final class TestBooks {
    final MemoryState state = new MemoryState();
    final List<Event> events = new ArrayList<>();
    Caller caller = Commands.ADMIN;
    ApprovalPolicy approvals = ApprovalPolicy.NONE;
    private Instant now = Instant.parse("2026-03-01T12:00:00Z");
    private int ids;

    TestBooks() {
        accepts("open_account account=bank currency=USD allow_negative=true");
        Stream.of("a", "b", "c").forEach(name -> accepts("open_account account=" + name + " currency=USD"));
    }

    Reply send(String id, String words) {
        return decide(Commands.of(id, words));
    }

    Reply decide(Command command) {
        DecisionContext context = new DecisionContext(
                "local",
                1,
                events.size() + 1,
                now,
                LocalDate.ofInstant(now, ZoneOffset.UTC).toEpochDay(),
                ZoneOffset.UTC,
                approvals);
        return Rules.execute(state, caller, command, context, event -> {
            assertThat(Schemas.EVENTS.decode(Schemas.EVENTS.encode(event))).isEqualTo(event);
            assertThat(event.seq()).isEqualTo(events.size() + 1);
            events.add(event);
        });
    }

    TestBooks accepts(String words) {
        assertThat(Commands.outcome(send("auto-" + ++ids, words))).as(words).isEqualTo("accepted");
        return this;
    }

    TestBooks rejects(String reason, String words) {
        List<Account> before = state.all(StateTable.ACCOUNTS);
        assertThat(Commands.outcome(send("auto-" + ++ids, words))).as(words).isEqualTo(reason);
        assertThat(state.all(StateTable.ACCOUNTS)).isEqualTo(before);
        return this;
    }

    TestBooks fund(String account, long amount) {
        return accepts(Commands.transfer("bank", account, amount));
    }

    TestBooks as(String... prefixes) {
        caller = new Caller(Commands.ADMIN.origin(), false, List.of(prefixes));
        return this;
    }

    TestBooks after(String duration) {
        now = now.plus(Duration.parse(duration));
        state.scan(StateTable.DEADLINES, "", Deadline.keyAt(now.plusMillis(1)), Integer.MAX_VALUE)
                .forEach(deadline -> decide(deadline.command()));
        return this;
    }

    TestBooks has(String account, long balance) {
        assertThat(account(account).balance()).as(account).isEqualTo(balance);
        return this;
    }

    TestBooks holds(String account, long held) {
        assertThat(account(account).held()).as(account).isEqualTo(held);
        return this;
    }

    TestBooks order(String name, OrderState expected) {
        assertThat(state.get(StateTable.ORDERS, name + "@local").state()).isEqualTo(expected);
        return this;
    }

    Account account(String name) {
        return state.get(StateTable.ACCOUNTS, name + "@local");
    }

    Event last() {
        return events.get(events.size() - 1);
    }
}
