package dev.twinbook.replication.election;

import dev.twinbook.replication.protocol.CatchUp;
import dev.twinbook.replication.protocol.Replica;
import dev.twinbook.replication.protocol.ReplicaState;
import java.util.function.BooleanSupplier;

/**
 * Brings a city's copy nearer to another city's.
 *
 * @param hasLease whether this node is the one that copies; it is asked only when there is work
 */
public record LogPull(String city, Replica own, BooleanSupplier hasLease) {
    /**
     * @param seen this city's copy. It and the source may be out of date
     * @return whether batches were copied, so that more may be waiting
     */
    public boolean step(String sourceCity, Replica from, ReplicaStatus source, ReplicaState seen) {
        ReplicaState theirs = source.copy();
        if (theirs.generation() > seen.generation()) {
            if (source.isClaimedBy(sourceCity) && hasLease.getAsBoolean()) {
                CatchUp.join(from, theirs, own);
            }
            return false;
        }
        if (theirs.generation() < seen.generation() || theirs.seq() <= seen.seq()) {
            CatchUp.shareSchemas(from, theirs, own, seen);
            return false;
        }
        ReplicaState mine = own.state();
        // Copying would hide that the copy was rolled back.
        new RollbackDetector(city, own, mine).checkAgainst(source);
        boolean behind = mine.generation() == theirs.generation() && mine.seq() < theirs.seq();
        return behind && hasLease.getAsBoolean() && CatchUp.step(from, theirs, own, mine);
    }
}
