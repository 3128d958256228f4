package dev.twinbook.replication.projection;

import java.time.Duration;

/**
 * How often a store is written. Each event of one write lengthens the pause before the next, so above some rate the
 * writes grow until they reach a bound. Large writes are cheaper: they hold only the last image of each account.
 *
 * @param maxBytes of encoded events that one write may cover
 */
record Pace(Duration shortest, Duration perEvent, Duration longest, long maxBytes) {
    static final Pace REDIS = new Pace(Duration.ofMillis(4), Duration.ofNanos(40_000), Duration.ofSeconds(1), 48 << 20);
    static final Pace SQL = new Pace(Duration.ofMillis(50), Duration.ofNanos(100_000), Duration.ofSeconds(3), 48 << 20);

    private static final long FAR_BEHIND_EVENTS = 200_000;
    private static final Duration WHILE_FAR_BEHIND = Duration.ofSeconds(4);

    /** A store that would be stale after the write all the same gains more by a larger one. */
    long pauseNanos(long eventsWritten, long eventsToCome) {
        return eventsToCome > FAR_BEHIND_EVENTS ? WHILE_FAR_BEHIND.toNanos() : pauseNanos(eventsWritten);
    }

    private long pauseNanos(long eventsWritten) {
        return Math.min(longest.toNanos(), Math.max(shortest.toNanos(), eventsWritten * perEvent.toNanos()));
    }

    /** A stream that is silent for this long has ended its burst, so waiting longer gains nothing. */
    long quietNanos(long eventsWritten) {
        return Math.max(shortest.toNanos(), pauseNanos(eventsWritten) / 8);
    }
}
