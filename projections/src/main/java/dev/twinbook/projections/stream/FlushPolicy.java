package dev.twinbook.projections.stream;

import java.time.Duration;

/**
 * How often a store is written. Each event of one write lengthens the time from its start to the start of the next, so
 * above some rate the writes grow until they reach a bound. Large writes are cheaper: they hold only the last snapshot of
 * each account. The longest interval is about a quarter of the age that back-pressure allows, so waiting alone slows no one.
 *
 * @param maxBytes of encoded events that one write may cover
 */
record FlushPolicy(Duration shortest, Duration perEvent, Duration longest, long maxBytes) {
    static final FlushPolicy REDIS =
            new FlushPolicy(Duration.ofMillis(4), Duration.ofNanos(40_000), Duration.ofMillis(400), 48 << 20);
    static final FlushPolicy SQL =
            new FlushPolicy(Duration.ofMillis(50), Duration.ofNanos(100_000), Duration.ofMillis(1_200), 48 << 20);

    /** Under load the relay delivers every 100 ms, so even a busy stream is silent for almost that long. */
    private static final Duration BETWEEN_DELIVERIES = Duration.ofMillis(150);

    /** The events that a write may cover before the store's speed is known. */
    static final long FIRST_MAX_EVENTS = 2_000;

    /**
     * The events that the next write may cover, so that it takes no longer than three of the longest intervals. From
     * outside, a store in a much longer write looks stuck, and back-pressure would stop slowing bulk work for it.
     */
    long maxEvents(long maxEventsBefore, long eventsWritten, long writeNanos) {
        long allowedNanos = 3 * longest.toNanos();
        long fitting = eventsWritten * allowedNanos / Math.max(1, writeNanos);
        return Math.max(fitting, writeNanos > allowedNanos ? FIRST_MAX_EVENTS : maxEventsBefore);
    }

    long intervalNanos(long eventsWritten) {
        return Math.min(longest.toNanos(), Math.max(shortest.toNanos(), eventsWritten * perEvent.toNanos()));
    }

    /** A stream that is silent for this long has ended its burst, so waiting longer gains nothing. */
    long quietNanos(long eventsWritten) {
        long interval = intervalNanos(eventsWritten);
        return Math.max(Math.min(interval, BETWEEN_DELIVERIES.toNanos()), interval / 4);
    }
}
