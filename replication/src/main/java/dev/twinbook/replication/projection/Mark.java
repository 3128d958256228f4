package dev.twinbook.replication.projection;

import dev.twinbook.schemas.event.Event;
import java.time.Instant;

/** The last event of a Set that a store holds. Generation and time tell it from a lost event with the same seq. */
public record Mark(long generation, long seq, Instant time) {
    /** Where an empty store stands. */
    public static final Mark START = new Mark(0, 0, Instant.EPOCH);

    public static Mark of(Event event) {
        return new Mark(event.generation(), event.seq(), event.time());
    }
}
