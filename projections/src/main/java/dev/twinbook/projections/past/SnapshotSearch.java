package dev.twinbook.projections.past;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.avro.Schemas;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Looks through a Set's log for the last snapshot of one account or order. */
public final class SnapshotSearch<T> {
    /** About one page of the log. */
    private static final long WINDOW = 40_000;

    private final LogReader log;
    private final EntityType<T> entityType;
    private final ToLongFunction<T> version;
    private final String set;
    private final String name;
    private final EventPrefilter mentions;

    public SnapshotSearch(LogReader log, EntityType<T> entityType, ToLongFunction<T> version, String name) {
        this.log = log;
        this.entityType = entityType;
        this.version = version;
        this.name = name;
        set = Names.setOf(name);
        mentions = new EventPrefilter(name);
    }

    /** The snapshot in one event. */
    Optional<T> at(long seq) {
        return log.batchAt(set, seq).flatMap(batch -> {
            batch.requireIntact();
            return lastIn(batch, seq - 1, seq);
        });
    }

    /**
     * The last snapshot after one seq, up to and with another. It works inwards from both, since a change tends to lie near one.
     *
     * @param lastVersion one after which no snapshot can follow in this range; 0 if none is known
     */
    public Optional<T> last(long afterSeq, long untilSeq, long lastVersion) {
        Optional<T> fromBelow = Optional.empty();
        long low = afterSeq;
        long high = untilSeq;
        while (low < high) {
            long start = Math.max(low, high - WINDOW);
            Optional<T> fromAbove = lastInWindow(start, high);
            if (fromAbove.isPresent()) {
                return fromAbove;
            }
            high = start;
            if (lastVersion > 0) {
                long end = Math.min(high, low + WINDOW);
                Optional<T> found = lastInWindow(low, end);
                if (found.isPresent() && version.applyAsLong(found.get()) == lastVersion) {
                    return found;
                }
                fromBelow = found.isPresent() ? found : fromBelow;
                low = end;
            }
        }
        return fromBelow;
    }

    private Optional<T> lastInWindow(long afterSeq, long untilSeq) {
        Optional<T> last = Optional.empty();
        BatchRange batches = new BatchRange(log, set, afterSeq, untilSeq);
        while (batches.hasNext()) {
            Optional<T> found = lastIn(batches.next(), afterSeq, untilSeq);
            last = found.isPresent() ? found : last;
        }
        return last;
    }

    private Optional<T> lastIn(Batch batch, long afterSeq, long untilSeq) {
        List<byte[]> events = log.batchReader().encodedEvents(batch);
        for (long seq = Math.min(untilSeq, batch.lastSeq()); seq > Math.max(afterSeq, batch.firstSeq() - 1); seq--) {
            byte[] event = events.get((int) (seq - batch.firstSeq()));
            if (mentions.test(event)) {
                for (T snapshot : entityType.snapshots().apply(Schemas.EVENTS.decode(event))) {
                    if (entityType.name().apply(snapshot).equals(name)) {
                        return Optional.of(snapshot);
                    }
                }
            }
        }
        return Optional.empty();
    }
}
