package dev.twinbook.ledger.state;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import java.time.Instant;

/** The batch that a state reflects. */
public record StateCheckpoint(Position position, long generation, Instant time) {
    public static final StateCheckpoint EMPTY = new StateCheckpoint(Position.START, 0, Instant.EPOCH);

    public static StateCheckpoint after(Batch batch) {
        return new StateCheckpoint(batch.end(), batch.generation(), batch.time());
    }
}
