package dev.twinbook.runtime.time;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;

/**
 * For a library that measures a wait with a {@link Clock}. On the wall clock, the wait would grow by as much as the
 * machine's time is set back.
 */
public final class MonotonicClock {
    /** Its instants are not dates: only the time between two of them has a meaning. */
    public static final Clock INSTANCE = ((InstantSource) MonotonicClock::now).withZone(ZoneOffset.UTC);

    private MonotonicClock() {}

    private static Instant now() {
        return Instant.EPOCH.plusNanos(System.nanoTime());
    }
}
