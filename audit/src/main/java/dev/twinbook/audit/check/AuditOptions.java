package dev.twinbook.audit.check;

import java.time.Duration;

/**
 * How an audit goes about its work.
 *
 * @param storesNew false to only note which of the open findings are still wrong
 * @param timeout how long it waits for a lagging copy that stands still; zero for no waiting at all
 * @param lookAhead how many events it reads past its replay, to judge values that may just be newer
 * @param grace how long after its first finding it begins to repair
 */
public record AuditOptions(
        boolean repairs, boolean storesNew, boolean parallel, Duration timeout, long lookAhead, Duration grace) {
    /** For an audit that an operator has started and waits for. */
    public static AuditOptions asked(boolean repairs) {
        return new AuditOptions(repairs, true, true, Duration.ofSeconds(4), 2_000_000, Duration.ZERO);
    }

    /**
     * For the continuous audit. The grace lets a copy refill itself, or an operator inspect the damage, before a
     * repair.
     */
    public static AuditOptions unasked(Duration grace) {
        return new AuditOptions(true, true, false, Duration.ZERO, 100_000, grace);
    }

    /** For an audit that only closes the findings that have become right. */
    public static AuditOptions followingUp() {
        return new AuditOptions(false, false, false, Duration.ZERO, 100_000, Duration.ZERO);
    }
}
