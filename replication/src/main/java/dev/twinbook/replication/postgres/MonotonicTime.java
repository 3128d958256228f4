package dev.twinbook.replication.postgres;

import java.time.Duration;

/** A reading of the clock that never jumps. */
public record MonotonicTime(long nanos) {
    public static MonotonicTime now() {
        return new MonotonicTime(System.nanoTime());
    }

    public static MonotonicTime longAgo() {
        return now().minus(Duration.ofDays(1));
    }

    public MonotonicTime minus(Duration duration) {
        return new MonotonicTime(nanos - duration.toNanos());
    }

    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - nanos);
    }

    public boolean isOlderThan(Duration duration) {
        return System.nanoTime() - nanos > duration.toNanos();
    }
}
