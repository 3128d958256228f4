package dev.twinbook.runtime.job;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Waits within a job or a request, which can still be ended. */
public final class Waiting {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private Waiting() {}

    /** Whether the condition came true within the limit. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        MonotonicTime started = MonotonicTime.now();
        while (!condition.getAsBoolean()) {
            if (started.isOlderThan(limit)) {
                return false;
            }
            sleep(POLL_INTERVAL);
        }
        return true;
    }

    /**
     * Waits for a copy to reach a seq, for as long as it keeps moving.
     *
     * @param timeout how long it may stand still
     * @return whether it got there
     */
    public static boolean untilReached(
            String copy, LongSupplier position, long seq, Duration timeout, Progress progress) {
        long furthest = -1;
        MonotonicTime movedAt = MonotonicTime.now();
        for (long reached = position.getAsLong(); reached < seq; reached = position.getAsLong()) {
            if (reached > furthest) {
                furthest = reached;
                movedAt = MonotonicTime.now();
            }
            if (movedAt.isOlderThan(timeout)) {
                return false;
            }
            progress.at("waiting for " + copy, reached, seq);
            sleep(POLL_INTERVAL);
        }
        return true;
    }

    public static void pause(Duration time, Progress progress) {
        MonotonicTime deadline = MonotonicTime.in(time);
        while (!deadline.hasPassed()) {
            sleep(Collections.min(List.of(deadline.remaining(), POLL_INTERVAL.multipliedBy(4))));
            progress.at("pausing", 0, 0);
        }
    }

    public static void sleep(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the node is stopping");
        }
    }
}
