package dev.twinbook.ledger.state;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Status;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a saved state has exactly the idempotency records of a log, by a sum of their hashes. Storing them a
 * second time would be half the cost of a replay. Unequal sums prove nothing, as a few right histories give them too:
 * only a whole replay can then tell.
 */
public final class IdempotencySum {
    private static final StateTable<IdempotencyRecord> TABLE = StateTable.IDEMPOTENCY_RECORDS;
    private static final TableStorage<?> LAYOUT = TableStorage.ALL.stream()
            .filter(layout -> layout.table() == TABLE)
            .findFirst()
            .orElseThrow();
    private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
    private static final int MAX_PENDING = 200_000;
    private static final int ROWS_A_REPORT = 10_000;

    private final StoredState saved;
    private final long seed = ThreadLocalRandom.current().nextLong();

    /** The hashes of the records that a final answer will replace, by id. */
    private final Map<String, Long> pending = new HashMap<>();

    private long replayedSum;
    private long savedSum;

    public IdempotencySum(StoredState saved) {
        this.saved = saved;
    }

    /** As {@link Fold#apply}, but the event's idempotency records go into the sum, and not into the state. */
    public void apply(State state, Event event) {
        Fold.apply(new Summing(state, event.seq()), event);
    }

    /** Another thread may call this while events are applied. */
    public void readSaved(Runnable afterSomeRows) {
        long[] rows = {0};
        saved.rocks.scan(LAYOUT.firstKey(), LAYOUT.endKey(), (key, value) -> {
            savedSum += hash(key, value);
            if (++rows[0] % ROWS_A_REPORT == 0) {
                afterSomeRows.run();
            }
            return true;
        });
    }

    /** @param replayed has had every event up to the saved state's checkpoint; its other tables are compared by key */
    public boolean provesEqualTo(StoredState replayed, Runnable afterSomeRows) {
        replayed.saveNow();
        return replayedSum == savedSum && StateComparison.agreeOutside(LAYOUT, saved, replayed, afterSomeRows);
    }

    private long hash(String id, Object value) {
        return hash(LAYOUT.key(id).bytes(), requireNonNull(LAYOUT.bytesOf(value)));
    }

    private long hash(byte[] key, byte[] value) {
        return HASH.hash(value, 0, value.length, HASH.hash(key, 0, key.length, seed));
    }

    private void add(String id, IdempotencyRecord remembered) {
        long hash = hash(id, remembered);
        Long replaced = pending.isEmpty() ? null : pending.remove(id);
        replayedSum += hash - (replaced == null ? 0 : replaced);
        if (remembered.status() == Status.PENDING && pending.size() < MAX_PENDING) {
            pending.put(id, hash);
        }
    }

    /**
     * The fold reads a record only to mark it as reversed. So the saved record, unmarked, is taken out of the sum, which
     * comes out equal only if an event has put that very record in.
     */
    private @Nullable IdempotencyRecord takeOut(String id, long seq) {
        IdempotencyRecord claimed = saved.get(TABLE, id);
        if (claimed == null || claimed.seq() >= seq) {
            return null;
        }
        IdempotencyRecord before = claimed.withReversed(false);
        replayedSum -= hash(id, before);
        pending.remove(id);
        return before;
    }

    private final class Summing implements State {
        private final State state;
        private final long seq;

        Summing(State state, long seq) {
            this.state = state;
            this.seq = seq;
        }

        @Override
        public <T> @Nullable T get(StateTable<T> table, String key) {
            return TABLE.equals(table) ? table.type().cast(takeOut(key, seq)) : state.get(table, key);
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            return state.scan(table, from, to, limit);
        }

        @Override
        public <T> void put(StateTable<T> table, String key, T value) {
            if (value instanceof IdempotencyRecord remembered) {
                add(key, remembered);
            } else {
                state.put(table, key, value);
            }
        }

        @Override
        public void remove(StateTable<?> table, String key) {
            state.remove(table, key);
        }
    }
}
