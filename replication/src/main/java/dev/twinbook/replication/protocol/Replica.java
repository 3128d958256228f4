package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One city's copy of a Set. Each call is atomic, and one that throws {@code UnavailableException} may still take effect,
 * even later. A <i>fenced</i> call needs the copy to be in the given epoch. A suspect copy refuses every change but
 * {@link #readmit} and {@link #startGeneration}.
 */
public interface Replica {
    ReplicaState state();

    /** Sets the epoch if the stored one is lower, and takes away the right to be written alone. */
    Optional<ReplicaState> claim(long epoch);

    /** Sets the epoch if the stored one is lower and the copy may be written alone. */
    boolean claimAlone(long epoch);

    /** Fenced. Lets the copy be written alone from now on. */
    boolean makeAlone(long epoch);

    /** Fenced. */
    Optional<LogHead> head(long epoch);

    /** Fenced. Moves the staged batch, if any, into the log. */
    Optional<LogHead> commitStaged(long epoch);

    /** Fenced by the batch's epoch. First promotes a staged batch that this one follows, and overwrites any other. */
    boolean stage(Batch batch);

    /** Fenced by the batch's epoch. The batch must follow the log's end. Discards the staged batch. */
    boolean commit(Batch batch);

    /** Moves the staged batch into the log if it has this hash, which must be that of a committed batch. */
    void promote(Hash hash);

    /** Some committed batches after a seq; none if the copy is suspect or in another generation. */
    List<Batch> page(long generation, long afterSeq);

    /** Adds committed batches if they follow the log's end in this generation. Discards the staged batch. */
    boolean append(long generation, List<Batch> batches);

    /** The end of the batch that holds a seq. */
    Optional<Position> endOfBatchAt(long seq);

    /**
     * If the copy is still as it was seen: moves what follows a position out of the log, joins a later generation, ends
     * the epoch, and takes away the right to be written alone.
     */
    boolean setAside(ReplicaState seen, Position keep, long generation);

    /** On an operator's word: trusts the copy as it is, in a generation that nobody can write until it is made alone. */
    boolean startGeneration(long generation, long epoch);

    /** If the copy is still suspect as it was seen: clears that, sets the epoch and drops the staged batch. */
    void readmit(ReplicaState seen, long epoch);

    /** Makes the copy suspect if its epoch is below one that it is known to have had. */
    void distrustBelow(long epoch);

    /** By fingerprint. */
    Map<Long, String> schemas();

    void addSchema(long fingerprint, String schema);
}
