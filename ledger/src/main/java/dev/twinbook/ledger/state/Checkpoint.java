package dev.twinbook.ledger.state;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import java.time.Instant;

/** The batch that a state reflects. */
public record Checkpoint(Position position, long generation, Instant time) {
    public static final Checkpoint EMPTY = new Checkpoint(Position.START, 0, Instant.EPOCH);

    public static Checkpoint after(Batch batch) {
        return new Checkpoint(batch.end(), batch.generation(), batch.time());
    }
}
