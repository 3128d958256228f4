package dev.twinbook.audit.drill;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a drill did and found.
 *
 * @param source a backup's folder, or words for the live log
 * @param secondsToRecover from the first read of the backup until writers, Redis and SQL all held its last event
 * @param differenceCount of which {@code differences} lists the first
 */
public record DrillReport(
        boolean passed,
        String source,
        Instant startedAt,
        Instant backupTakenAt,
        String manifestSha256,
        long eventsReplayed,
        double secondsToRecover,
        double secondsInAll,
        @Nullable Instant newestEvent,
        @Nullable Long newestEventAgeSeconds,
        long differenceCount,
        List<SetResult> sets,
        List<Difference> differences) {

    /**
     * @param laterEvents what the copy wrote by itself, as deadlines passed and steps between Sets ended
     * @param sourceHash of the source's last batch, which covers all before it
     * @param copyHash of the copy's batch with that seq
     */
    public record SetResult(
            String set,
            long events,
            long accounts,
            long orders,
            long documents,
            long laterEvents,
            String sourceHash,
            String copyHash) {}

    /** A null value is one that does not exist. */
    public record Difference(
            String set,
            String store,
            String subject,
            @Nullable String expected,
            @Nullable String found) {}
}
