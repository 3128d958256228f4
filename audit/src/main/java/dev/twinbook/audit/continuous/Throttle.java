package dev.twinbook.audit.continuous;

import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;

/** Slows an audit to a share of one core, by resting in proportion to the time that it has worked. One thread uses it. */
final class Throttle implements Progress {
    private static final Duration SLICE = Duration.ofMillis(20);

    /** Longer than this, the audit was waiting for a server rather than working. */
    private static final Duration MAX_WORK = Duration.ofMillis(300);

    private final DoubleSupplier share;
    private final BooleanSupplier mustYield;
    private final Progress unslowed;
    private MonotonicTime workingSince = MonotonicTime.now();

    /** @param unslowed is told often, also during a rest, and may end the audit */
    Throttle(DoubleSupplier share, BooleanSupplier mustYield, Progress unslowed) {
        this.share = share;
        this.mustYield = mustYield;
        this.unslowed = unslowed;
    }

    @Override
    public void at(String step, long done, long total) {
        unslowed.at(step, done, total);
        long workedNanos = Math.min(workingSince.age().toNanos(), MAX_WORK.toNanos());
        if (workedNanos < SLICE.toNanos()) {
            return;
        }
        Waiting.pause(Duration.ofNanos((long) (workedNanos * (1 / share.getAsDouble() - 1))), unslowed);
        while (mustYield.getAsBoolean()) {
            Waiting.pause(MAX_WORK, unslowed);
        }
        workingSince = MonotonicTime.now();
    }

    @Override
    public Progress urgent() {
        return unslowed;
    }
}
