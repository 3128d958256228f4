package dev.twinbook.app;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.ApprovalPolicy;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Events that the shared sandbox never had, to stand for the tails that its Sets lost. */
final class LostEvents {
    private final List<Event> lost = new ArrayList<>();
    private Step step;

    /** Every account exists and may be overdrawn, and the latest step is listed. */
    private final StateView oldState = new StateView() {
        @Override
        public <T> T get(StateTable<T> table, String key) {
            Account account = new Account(key, "USD", 0, 0, Account.Status.OPEN, 1, true, null, 0, 0, 0, 0L);
            if (table == StateTable.ACCOUNTS && !Names.isOwn(key)) {
                return table.type().cast(account);
            }
            return table == StateTable.STEPS ? table.type().cast(step) : null;
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            return List.of();
        }
    };

    Step step() {
        return step;
    }

    Event last() {
        return lost.get(lost.size() - 1);
    }

    /** The test must empty ledger.set_aside afterwards. */
    void setAside(Database database) {
        lost.forEach(event -> setAside(database, event));
    }

    void decide(String id, Action action) {
        decide(new Command(id, "local", Digest.OF_ID, null, null, action));
    }

    /** A command of a type that needs an approval. */
    void request(String maker, String id, Action action, String type) {
        ApprovalPolicy policy = new ApprovalPolicy(List.of(new ApprovalPolicy.Rule(List.of(type), null)));
        DecisionContext context =
                new DecisionContext("local", 1, lost.size() + 1L, Instant.EPOCH, 0, ZoneOffset.UTC, policy);
        Caller caller = new Caller(new Origin(maker, "local", Origin.Via.HTTP), true, List.of());
        lost.add(Rules.decide(oldState, caller, new Command(id, "local", Digest.OF_ID, null, null, action), context)
                .event());
    }

    void decide(Command command) {
        DecisionContext context = new DecisionContext(command.set(), 1, lost.size() + 1L, Instant.EPOCH, 0);
        Event event =
                Rules.decide(oldState, Caller.system("local"), command, context).event();
        event.steps().forEach(changed -> step = changed);
        lost.add(event);
    }

    private static void setAside(Database database, Event event) {
        Position after = new Position(event.seq() - 1, Hash.NONE);
        Batch batch = Batch.seal(event.set(), 1, 1, event.time(), after, List.of(Schemas.EVENTS.encode(event)));
        database.update(
                "insert into ledger.set_aside (" + PostgresLog.COLUMNS + ") values (?, ?, 1, ?, ?, 1, ?, ?, ?, ?)",
                batch.set(),
                batch.format(),
                batch.firstSeq(),
                batch.lastSeq(),
                batch.time().atOffset(ZoneOffset.UTC),
                Hash.NONE.bytes(),
                batch.hash().bytes(),
                batch.payload());
    }
}
