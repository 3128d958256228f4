package dev.twinbook.runtime.time;

import java.time.Duration;

/** Pauses that double with each failure in a row, up to a maximum. The caller counts the failures. */
public record ExponentialBackoff(Duration first, Duration max) {
    /** The first failure gives the first pause, and so does a count of 0. */
    public Duration pauseAfter(long failures) {
        double nanos = first.toNanos() * Math.pow(2, (double) Math.max(0, failures - 1));
        return Duration.ofNanos(Math.min((long) nanos, max.toNanos()));
    }
}
