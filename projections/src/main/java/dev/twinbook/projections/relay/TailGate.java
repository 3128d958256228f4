package dev.twinbook.projections.relay;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Where Debezium's threads wait while the log is idle, since they would otherwise poll without end. */
final class TailGate {
    /** The slot is read on even if the relay's thread is stuck. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(5);

    private boolean shut;
    private long releases;

    synchronized void shut() {
        shut = true;
    }

    synchronized void open() {
        shut = false;
        release();
    }

    /** Lets through the threads that wait now, and none that come later. */
    synchronized void release() {
        releases++;
        notifyAll();
    }

    synchronized void pass() throws InterruptedException {
        long releasesBefore = releases;
        MonotonicTime deadline = MonotonicTime.in(MAX_WAIT);
        while (shut && releases == releasesBefore && !deadline.hasPassed()) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline.remaining().toNanos());
        }
    }
}
