package dev.twinbook.audit.check;

import java.time.Duration;

/**
 * How an audit goes about its work.
 *
 * @param patience how long it waits for a lagging copy that stands still; zero for no waiting at all
 * @param lookAhead how many events it reads past its replay, to judge values that may just be newer
 * @param grace how long after its first finding it begins to mend
 */
public record Manner(boolean mends, boolean parallel, Duration patience, long lookAhead, Duration grace) {
    /** Someone waits for the result. */
    public static Manner asked(boolean mends) {
        return new Manner(mends, true, Duration.ofSeconds(4), 2_000_000, Duration.ZERO);
    }

    /** A copy that is refilling itself, or an operator who is looking at the damage, gets there first. */
    public static Manner unasked(Duration grace) {
        return new Manner(true, false, Duration.ZERO, 100_000, grace);
    }
}
