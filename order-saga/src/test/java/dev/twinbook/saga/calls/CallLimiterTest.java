package dev.twinbook.saga.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class CallLimiterTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final CallLimiter limiter = CallLimiter.adaptive(8, 64, 2_000, TIMEOUT);

    private int fill(CallLimiter calls, String caller, boolean query) {
        int taken = 0;
        while (calls.tryAcquire(caller, query, 0)) {
            taken++;
        }
        return taken;
    }

    /** As many calls as are allowed, which take a time that depends on how many were under way. */
    private void rounds(int count, IntFunction<Duration> time, boolean good) {
        for (int round = 0; round < count; round++) {
            int calls = fill(limiter, "set", false);
            for (int load = 1; load <= calls; load++) {
                limiter.adapt(load, time.apply(load).toNanos(), good);
            }
            for (int i = 0; i < calls; i++) {
                limiter.release(false);
            }
        }
    }

    @Test
    void itGrowsToItsCapAtAPeerThatKeepsUpHoweverSlowlyAndShrinksOnFailures() {
        rounds(6, load -> Duration.ofSeconds(6), true);
        assertThat(fill(limiter, "set", false)).isEqualTo(2_000);
        for (int i = 0; i < 100; i++) {
            limiter.adapt(2_000, 1, false);
        }
        assertThat(limiter.limit()).isEqualTo(8);
    }

    @Test
    void aPeerThatQueuesItsCallsIsNotPressedUntilTheyTimeOut() {
        rounds(
                50,
                load -> {
                    Duration time = Duration.ofMillis(10L * load);
                    assertThat(time).isLessThan(TIMEOUT);
                    return time;
                },
                true);
        assertThat(limiter.limit()).isGreaterThan(50);
    }

    @Test
    void queriesLeaveRoomForFirstTriesEvenAfterTheLimitShrank() {
        assertThat(fill(limiter, "one", true) + fill(limiter, "other", true)).isEqualTo(48);
        for (int i = 0; i < 100; i++) {
            limiter.adapt(48, 1, false);
        }
        assertThat(fill(limiter, "one", false)).isEqualTo(2);
    }

    @Test
    void setsTakeTurnsAtASingleCall() {
        CallLimiter single = CallLimiter.adaptive(8, 64, 1, TIMEOUT);
        assertThat(single.tryAcquire("busy", false, 0)).isTrue();
        assertThat(fill(single, "other", false)).isZero();
        single.release(false);
        assertThat(fill(single, "busy", false)).isZero();
        assertThat(fill(single, "other", false)).isOne();
        single.release(false);
        assertThat(single.tryAcquire("third", false, Duration.ofSeconds(1).toNanos()))
                .as("the others gave up")
                .isTrue();
    }
}
