package dev.twinbook.schemas.event;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A hold as an event leaves it. */
public record Hold(
        String hold,
        Hold.State state,
        String from,
        String to,
        long amount,
        String currency,
        long spentDay,
        @Nullable Instant deadline,
        @Nullable Long spentEarlier) {

    public enum State {
        HELD,
        CAPTURED,
        RELEASED,
        EXPIRED
    }
}
