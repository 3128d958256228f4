package dev.twinbook.projections.relay;

import dev.twinbook.ledger.writer.WriterStatus;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Finds out by one small query whether any log of the city has moved, whichever node or city wrote it. */
final class LogActivity {
    private static final Duration IDLE_AFTER = Duration.ofSeconds(5);

    private final Database database;
    private long seqSum;
    private MonotonicTime movedAt = MonotonicTime.now();
    private boolean idle;
    private OptionalLong ownSeqSum = OptionalLong.empty();
    private volatile Supplier<List<WriterStatus>> writers = List::of;

    LogActivity(Database database) {
        this.database = database;
    }

    void follow(Supplier<List<WriterStatus>> ownWriters) {
        writers = ownWriters;
    }

    /** Whether no query is needed, since this node writes every Set and has committed nothing since the last poll. */
    boolean isSurelyIdle() {
        return idle && ownSeqSum.isPresent() && ownSeqSum.equals(readOwnSeqSum());
    }

    private OptionalLong readOwnSeqSum() {
        List<WriterStatus> statuses = writers.get();
        return statuses.isEmpty() || statuses.stream().anyMatch(status -> status.waiting() != null)
                ? OptionalLong.empty()
                : OptionalLong.of(statuses.stream().mapToLong(WriterStatus::seq).sum());
    }

    void poll() {
        ownSeqSum = readOwnSeqSum();
        long sum = database.query("select coalesce(sum(seq), 0)::bigint from ledger.heads", row -> row.getLong(1))
                .get(0);
        if (sum != seqSum) {
            seqSum = sum;
            movedAt = MonotonicTime.now();
        }
        idle = movedAt.isOlderThan(IDLE_AFTER);
    }

    /** As of the last poll. */
    boolean isIdle() {
        return idle;
    }
}
