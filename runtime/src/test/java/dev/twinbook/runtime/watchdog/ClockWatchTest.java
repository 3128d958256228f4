package dev.twinbook.runtime.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.runtime.time.MonotonicClock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ClockWatchTest {
    private final AtomicInteger restarts = new AtomicInteger();
    private volatile Duration lead = Duration.ZERO;

    @Test
    void onlyALargeSetbackRestartsTheClientAndOnlyOnce() {
        try (ClockWatch watch = new ClockWatch(
                "a client",
                restarts::incrementAndGet,
                () -> MonotonicClock.INSTANCE.instant().plus(lead))) {
            setLead(watch, 601);
            setLead(watch, 600);
            assertThat(restarts).hasValue(0);

            setLead(watch, 0);
            assertThat(restarts).hasValue(1);

            setLead(watch, 0);
            assertThat(restarts).hasValue(1);
        }
    }

    private void setLead(ClockWatch watch, long seconds) {
        lead = Duration.ofSeconds(seconds);
        watch.poll();
    }
}
