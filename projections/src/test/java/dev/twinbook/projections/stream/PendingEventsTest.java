package dev.twinbook.projections.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.rules.Accounts;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.CommandBatch;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.DraftState;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.schemas.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PendingEventsTest {
    private final List<Event> added = new ArrayList<>();
    private final PendingEvents pending = new PendingEvents(Noted::new, () -> 1L);

    @Test
    void aBatchJoinsARunWholeHoweverLittleRoomThereIs() {
        List<Event> batch = batchIn(1);
        pending.restart(Checkpoint.START);

        batch.subList(0, 2).forEach(event -> pending.add(event, 100));
        assertThat(pending.take().events()).isZero();
        pending.add(batch.get(2), 100);

        assertThat(added).isEqualTo(batch);
        assertThat(pending.take().events()).isEqualTo(3);
    }

    @Test
    void membersThatTheLogHasLostAreDropped() {
        pending.restart(Checkpoint.START);
        pending.add(batchIn(1).get(0), 100);

        batchIn(2).forEach(event -> pending.add(event, 100));

        assertThat(added).isEqualTo(batchIn(2));
    }

    private static List<Event> batchIn(long generation) {
        List<Command> members = Stream.of("x@a", "y@a")
                .map(name -> Command.repeatable(name, "a", new Accounts.OpenAccount(name, "USD", false)))
                .toList();
        List<Event> events = new ArrayList<>();
        Rules.execute(
                new DraftState(new Empty()),
                Caller.system("here"),
                Command.repeatable("batch", "a", new CommandBatch(members)),
                new DecisionContext("a", generation, 1, Instant.EPOCH, 0),
                events::add);
        return events;
    }

    private final class Noted implements ProjectionStore.Changes {
        @Override
        public long add(Event event, int bytes) {
            added.add(event);
            return bytes;
        }

        @Override
        public boolean commit(Checkpoint from, Checkpoint to) {
            return true;
        }
    }

    private static final class Empty implements StateView {
        @Override
        public <T> T get(StateTable<T> table, String key) {
            return null;
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            return List.of();
        }
    }
}
