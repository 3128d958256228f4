package dev.twinbook.projections.past;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.runtime.DamagedLogException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The batches that hold a range of a Set's seqs, each checked against its hash and the one before. */
public final class BatchRange {
    private final LogReader log;
    private final String set;
    private final long untilSeq;
    private final Deque<Batch> page = new ArrayDeque<>();
    private long seq;
    private @Nullable Position previous;

    /** @param untilSeq one that the log has */
    public BatchRange(LogReader log, String set, long afterSeq, long untilSeq) {
        this.log = log;
        this.set = set;
        this.seq = afterSeq;
        this.untilSeq = untilSeq;
    }

    /** The first must follow that position. */
    public BatchRange(LogReader log, String set, Position after, long untilSeq) {
        this(log, set, after.seq(), untilSeq);
        previous = after;
    }

    public boolean hasNext() {
        return seq < untilSeq;
    }

    public Batch peek() {
        if (page.isEmpty()) {
            page.addAll(log.page(set, seq));
        }
        if (page.isEmpty() || page.getFirst().firstSeq() > seq + 1) {
            throw new DamagedLogException(set, seq + 1, "no batch holds it");
        }
        return page.getFirst();
    }

    public Batch next() {
        Batch batch = peek();
        batch.requireFollows(previous == null ? batch.start() : previous);
        previous = batch.end();
        seq = batch.lastSeq();
        return page.removeFirst();
    }
}
