package dev.twinbook.audit.backup;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.runtime.job.Progress;
import java.util.Map;
import java.util.function.Consumer;

/** The logs that a backup copies: a city's database, or a node in front of one. */
public interface LogSource {
    /**
     * @param deployment the hash of the control Set's first batch, which no other deployment has
     * @param generations by Set
     * @param schemas by fingerprint
     */
    record Snapshot(
            Hash deployment, BooksProfile profile, Cut cut, Map<String, Long> generations, Map<Long, String> schemas) {}

    /** At the latest cut that is consistent across Sets. */
    Snapshot snapshot(Progress progress);

    /** Whether a batch of the log ends at that position. */
    boolean holds(String set, Position position);

    /** Passes on each batch after a position, up to the one that ends at a seq. */
    void read(String set, Position after, long untilSeq, Consumer<Batch> batches);
}
