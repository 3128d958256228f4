package dev.twinbook.runtime.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Waiting;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class LoopTest {
    private static final Duration FOR_EVER = Duration.ofDays(1);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final AtomicInteger steps = new AtomicInteger();

    @Test
    void aWakeIsNotLostOnAStepThatWaitsItself() {
        AtomicBoolean woken = new AtomicBoolean();
        Runnable job = () -> {
            steps.incrementAndGet();
            Waiting.until(TIMEOUT, woken::get);
            LockSupport.parkNanos(1);
        };
        try (Loop loop = new Loop("waiting", FOR_EVER, job)) {
            loop.start();
            assertThat(Waiting.until(TIMEOUT, () -> steps.get() == 1)).isTrue();

            loop.wake();
            woken.set(true);

            assertThat(Waiting.until(TIMEOUT, () -> steps.get() == 2)).isTrue();
        }
    }

    @Test
    void aJobOutlivesItsFailure() {
        Runnable job = () -> {
            if (steps.incrementAndGet() == 1) {
                throw new UnavailableException("it is away");
            }
        };
        try (Loop loop = new Loop("failing", FOR_EVER, job)) {
            loop.start();
            assertThat(Waiting.until(TIMEOUT, () -> "it is away".equals(loop.problem())))
                    .isTrue();

            loop.wake();

            assertThat(Waiting.until(TIMEOUT, () -> loop.problem() == null)).isTrue();
        }
    }
}
