package dev.twinbook.audit.check;

import java.time.Duration;

/**
 * How an audit goes about its work.
 *
 * @param timeout how long it waits for a lagging copy that stands still; zero for no waiting at all
 * @param lookAhead how many events it reads past its replay, to judge values that may just be newer
 * @param grace how long after its first finding it begins to repair
 */
public record AuditOptions(boolean mends, boolean parallel, Duration timeout, long lookAhead, Duration grace) {
    /** Someone waits for the result. */
    public static AuditOptions asked(boolean mends) {
        return new AuditOptions(mends, true, Duration.ofSeconds(4), 2_000_000, Duration.ZERO);
    }

    /** A copy that is refilling itself, or an operator who is looking at the damage, gets there first. */
    public static AuditOptions unasked(Duration grace) {
        return new AuditOptions(true, false, Duration.ZERO, 100_000, grace);
    }
}
