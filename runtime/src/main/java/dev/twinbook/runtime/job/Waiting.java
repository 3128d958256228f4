package dev.twinbook.runtime.job;

import java.time.Duration;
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
        long startNanos = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - startNanos > limit.toNanos()) {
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
        long movedAtNanos = 0;
        for (long reached = position.getAsLong(); reached < seq; reached = position.getAsLong()) {
            if (reached > furthest) {
                furthest = reached;
                movedAtNanos = System.nanoTime();
            }
            if (System.nanoTime() - movedAtNanos >= timeout.toNanos()) {
                return false;
            }
            progress.at("waiting for " + copy, reached, seq);
            sleep(POLL_INTERVAL);
        }
        return true;
    }

    public static void pause(Duration time, Progress progress) {
        long endNanos = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = endNanos - System.nanoTime()) {
            sleep(Duration.ofNanos(Math.min(left, 4 * POLL_INTERVAL.toNanos())));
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
