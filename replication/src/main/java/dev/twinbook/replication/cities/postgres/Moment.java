package dev.twinbook.replication.cities.postgres;

import java.time.Duration;

/** A reading of the clock that never jumps. */
public record Moment(long nanos) {
    public static Moment now() {
        return new Moment(System.nanoTime());
    }

    public static Moment longAgo() {
        return now().minus(Duration.ofDays(1));
    }

    public Moment minus(Duration duration) {
        return new Moment(nanos - duration.toNanos());
    }

    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - nanos);
    }

    public boolean isOlderThan(Duration duration) {
        return System.nanoTime() - nanos > duration.toNanos();
    }
}
