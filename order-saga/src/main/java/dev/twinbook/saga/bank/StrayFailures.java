package dev.twinbook.saga.bank;

import java.time.Duration;

/** Tells the few failures among a busy line's many answers from an outage. By chance they come in runs that would open its breaker. */
final class StrayFailures {
    private static final int MAX_CREDIT = 100;
    private static final int ANSWERS_PER_FAILURE = 5;
    private static final Duration CREDIT_LASTS = Duration.ofMillis(100);

    private int credit;
    private long answeredNanos;

    synchronized void answered(long nowNanos) {
        credit = Math.min(MAX_CREDIT, creditAt(nowNanos) + 1);
        answeredNanos = nowNanos;
    }

    /** Notes a failure, and says whether enough answers came just before it. */
    synchronized boolean excuses(long nowNanos) {
        boolean excused = creditAt(nowNanos) >= ANSWERS_PER_FAILURE;
        credit = excused ? credit - ANSWERS_PER_FAILURE : 0;
        return excused;
    }

    private int creditAt(long nowNanos) {
        return nowNanos - answeredNanos > CREDIT_LASTS.toNanos() ? 0 : credit;
    }
}
