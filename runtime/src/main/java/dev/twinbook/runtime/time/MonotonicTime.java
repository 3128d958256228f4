package dev.twinbook.runtime.time;

import java.time.Duration;

/** A time on the clock that never jumps. One in the past serves as a stopwatch, and one in the future as a deadline. */
public record MonotonicTime(long nanos) {
    public static MonotonicTime now() {
        return new MonotonicTime(System.nanoTime());
    }

    public static MonotonicTime in(Duration duration) {
        return new MonotonicTime(System.nanoTime() + duration.toNanos());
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

    public Duration since(MonotonicTime earlier) {
        return Duration.ofNanos(nanos - earlier.nanos);
    }

    public boolean isOlderThan(Duration duration) {
        return System.nanoTime() - nanos > duration.toNanos();
    }

    public boolean hasPassed() {
        return System.nanoTime() - nanos >= 0;
    }

    /** Negative once this time has passed. */
    public Duration remaining() {
        return age().negated();
    }
}
