package dev.twinbook.audit.check;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.runtime.DamagedLogException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Finds a Set's events by seq. It is quick when the seqs mostly rise. */
final class EventsBySeq {
    private final LogReader log;
    private final String set;
    private final Deque<Batch> page = new ArrayDeque<>();
    private List<byte[]> events = List.of();
    private long firstSeq;
    private long generation;

    EventsBySeq(LogReader log, String set) {
        this.log = log;
        this.set = set;
    }

    /** @throws DamagedLogException if the log has no intact batch with that seq */
    byte[] encoded(long seq) {
        if (seq < firstSeq || seq - firstSeq >= events.size()) {
            Batch batch = batchAt(seq);
            batch.requireIntact();
            events = log.batchReader().encodedEvents(batch);
            firstSeq = batch.firstSeq();
            generation = batch.generation();
        }
        return events.get((int) (seq - firstSeq));
    }

    /** The batch of the event that was found last. */
    long generation() {
        return generation;
    }

    private Batch batchAt(long seq) {
        while (!page.isEmpty() && page.getFirst().lastSeq() < seq) {
            page.removeFirst();
        }
        if (page.isEmpty() || page.getFirst().firstSeq() > seq) {
            page.clear();
            page.addAll(log.page(set, seq - 1));
        }
        if (page.isEmpty() || page.getFirst().firstSeq() > seq) {
            throw new DamagedLogException(set, seq, "no batch holds it");
        }
        return page.getFirst();
    }
}
