package dev.twinbook.sandbox.bank;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the simulated bank behaves until it is told otherwise.
 *
 * @param line a or b; null for both
 * @param times for how many payment calls, after which it is normal again; null for every call
 * @param delay how long a late answer takes
 */
public record BankScript(
        Behaviour behave, @Nullable String line, @Nullable Integer times, Duration delay) {
    static final Duration DEFAULT_DELAY = Duration.ofSeconds(2);

    public BankScript {
        if ((line != null && !SimulatedBank.LINES.contains(line))
                || (times != null && times < 1)
                || delay.isNegative()) {
            throw new IllegalArgumentException("line must be a or b, times above zero, and delay not negative");
        }
    }

    public static BankScript always(Behaviour behave) {
        return new BankScript(behave, null, null, DEFAULT_DELAY);
    }

    boolean covers(String calledLine, boolean payment) {
        return (line == null || line.equals(calledLine)) && (payment || (times == null && behave.spoilsLine()));
    }

    BankScript afterOneUse() {
        if (times == null) {
            return this;
        }
        return times == 1 ? always(Behaviour.NORMAL) : new BankScript(behave, line, times - 1, delay);
    }
}
