package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.state.IdempotencySum;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Setting;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdempotencySumTest {
    private static final StateTable<IdempotencyRecord> RECORDS = StateTable.IDEMPOTENCY_RECORDS;

    @TempDir
    Path root;

    private List<Event> events;
    private int folders;

    @BeforeEach
    void book() {
        TestSets world = new TestSets();
        world.run("""
                transfer from=a to=b amount=40 currency=USD     -> accepted
                transfer from=a to=b amount=41 currency=USD     -> accepted
                reverse transfer=c9                             -> accepted b=41
                transfer from=a to=b@far amount=60 currency=USD -> pending
                peer                                            -> accepted
                transfer from=a to=b@far amount=61 currency=USD -> pending
                """);
        events = world.events.stream()
                .filter(event -> event.set().equals("local"))
                .toList();
    }

    @Test
    void aRightStateIsProvenThroughReversalsAndFinalAnswers() {
        assertThat(isProven(saved -> {})).isTrue();
    }

    @Test
    void noDamagedStateIsProven() {
        List<Consumer<StoredState>> damages = List.of(
                saved -> saved.remove(RECORDS, "c10"),
                saved -> saved.put(RECORDS, "extra", recordOf(saved, "c10")),
                saved -> saved.put(RECORDS, "c10", recordOf(saved, "c10").withReversed(true)),
                saved -> saved.put(RECORDS, "c9", recordOf(saved, "c9").withReversed(false)),
                saved -> saved.put(RECORDS, "c9", recordOf(saved, "c10").withReversed(true)),
                saved -> {
                    IdempotencyRecord one = recordOf(saved, "c1");
                    saved.put(RECORDS, "c1", recordOf(saved, "c2"));
                    saved.put(RECORDS, "c2", one);
                },
                saved -> saved.remove(StateTable.ACCOUNTS, "b@local"),
                saved -> saved.put(StateTable.SETTINGS, "extra", new Setting("extra", "value", 1)));
        assertThat(damages).noneMatch(this::isProven);
    }

    @Test
    void aReversalNeedsAnEarlierSavedRecord() {
        assertThatIllegalStateException().isThrownBy(() -> isProven(saved -> saved.remove(RECORDS, "c9")));
        assertThatIllegalStateException()
                .isThrownBy(() -> isProven(saved -> saved.put(RECORDS, "c9", recordOf(saved, "c12"))));
    }

    private static IdempotencyRecord recordOf(StoredState state, String id) {
        return requireNonNull(state.get(RECORDS, id));
    }

    private boolean isProven(Consumer<StoredState> damage) {
        try (StoredState saved = new StoredState(root.resolve("saved" + ++folders));
                StoredState replayed = new StoredState(root.resolve("replayed" + folders))) {
            events.forEach(event -> Fold.apply(saved, event));
            damage.accept(saved);
            commit(saved);
            IdempotencySum sum = new IdempotencySum(saved);
            events.forEach(event -> sum.apply(replayed, event));
            commit(replayed);
            sum.readSaved(() -> {});
            return sum.provesEqualTo(replayed, () -> {});
        }
    }

    private void commit(StoredState state) {
        List<byte[]> encoded = events.stream().map(Schemas.EVENTS::encode).toList();
        state.committed(Batch.seal("local", 1, 1, Instant.EPOCH, Position.START, encoded), encoded);
        state.saveNow();
    }
}
