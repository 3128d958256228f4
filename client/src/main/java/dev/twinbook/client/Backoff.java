package dev.twinbook.client;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The pauses between tries. One thread uses it. */
public final class Backoff {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(5);
    private static final Duration MAX_PAUSE = Duration.ofMillis(640);

    private Duration pause = FIRST_PAUSE;

    /** Goes on at once after progress, and otherwise waits, each time longer. */
    public void pace(boolean progressed) {
        if (progressed) {
            pause = FIRST_PAUSE;
        } else {
            LockSupport.parkNanos(pause.toNanos());
            pause = pause.compareTo(MAX_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
        }
    }
}
