package dev.twinbook.projections.store;

import dev.twinbook.schemas.event.Event;
import java.time.Instant;

/** The last event of a Set that a store holds. Generation and time tell it from a lost event with the same seq. */
public record Checkpoint(long generation, long seq, Instant time) {
    /** Where an empty store stands. */
    public static final Checkpoint START = new Checkpoint(0, 0, Instant.EPOCH);

    public static Checkpoint of(Event event) {
        return new Checkpoint(event.generation(), event.seq(), event.time());
    }
}
