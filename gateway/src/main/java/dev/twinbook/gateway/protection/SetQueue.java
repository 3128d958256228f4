package dev.twinbook.gateway.protection;

import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.runtime.watchdog.OldestWait;
import java.time.Duration;
import java.util.Arrays;

/** The commands that this node has sent to one Set and that are not yet answered, wherever on their way they are. */
final class SetQueue {
    static final Duration TICK = Duration.ofMillis(50);

    /** A writer takes this many in one batch. Fewer are no overload, however slow a cold or paused node is. */
    private static final int ALWAYS_ALLOWED = 20_000;

    private static final int TICKS_A_SECOND = (int) Duration.ofSeconds(1).dividedBy(TICK);

    private final CallCounter counter;
    private final Duration maxWait;
    private final OldestWait waits = new OldestWait();
    private final long[] answeredAtTick = new long[TICKS_A_SECOND];
    private final long[] nanosAtTick = new long[TICKS_A_SECOND];
    private int slot;
    private volatile long oldestNanos;
    private volatile double answersASecond;

    SetQueue(CallCounter counter, Duration maxWait, long nowNanos) {
        this.counter = counter;
        this.maxWait = maxWait;
        CallCounter.CallTotals totals = counter.totals();
        Arrays.fill(answeredAtTick, totals.ended() - totals.failed());
        Arrays.fill(nanosAtTick, nowNanos - TICK.toNanos());
    }

    void tick(long nowNanos) {
        CallCounter.CallTotals totals = counter.totals();
        long answered = totals.ended() - totals.failed();
        oldestNanos = waits.oldestNanos(totals, nowNanos);
        answersASecond = (answered - answeredAtTick[slot]) * 1e9 / (nowNanos - nanosAtTick[slot]);
        answeredAtTick[slot] = answered;
        nanosAtTick[slot] = nowNanos;
        slot = (slot + 1) % TICKS_A_SECOND;
    }

    /**
     * How long a new command would wait, as a share of the longest wait. That is predicted from the queue's length and
     * speed, and believed only as far as commands do wait, so that a burst after a quiet time gets in.
     */
    double pressure() {
        double allowed = Math.max(ALWAYS_ALLOWED, answersASecond * maxWait.toNanos() / 1e9);
        return Math.min(counter.underWay() / allowed, 3.0 * oldestNanos / maxWait.toNanos());
    }

    /** A Set that stands still is sick, not busy. */
    boolean isMoving() {
        return answersASecond > 0;
    }

    long oldestNanos() {
        return oldestNanos;
    }
}
