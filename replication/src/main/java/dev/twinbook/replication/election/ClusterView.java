package dev.twinbook.replication.election;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.replication.protocol.WitnessRecord;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * All that a node in one of a Set's two cities knows when it decides whether to try. Any of it may be out of date.
 *
 * @param theirs the other city's copy; null unless that city answers
 * @param peerFails whether writes to the other city keep failing, though it answers
 * @param witnessRecord null if the witness has no record of the Set or does not answer
 * @param newestGeneration the highest that any city or the witness has shown
 * @param recentSeq where the longer of the two logs ended up to a second ago
 * @param idle how long no node of either city has held the Set's lease
 */
public record ClusterView(
        SetSpec spec,
        String city,
        ReplicaStatus own,
        Reachability peerContact,
        @Nullable ReplicaStatus theirs,
        boolean peerFails,
        Reachability witnessReachability,
        @Nullable WitnessRecord witnessRecord,
        long newestGeneration,
        long recentSeq,
        Duration idle) {

    /** Payments wait while pairing copies the missing batches, so the shorter copy must be at most about a page behind. */
    private static final long NEAR_EVENTS = 2_000;

    String peer() {
        return requireNonNull(Placement.peerOf(spec, city));
    }

    public boolean isHome() {
        OperatorMove move = theirs == null ? own.move() : own.move().orLater(theirs.move());
        return move.home(spec).equals(city);
    }

    boolean isOutdated() {
        return own.copy().generation() < newestGeneration;
    }

    /** The other city's copy, if it is seen to be suspect. */
    public @Nullable ReplicaState suspectPeer() {
        return theirs != null && theirs.copy().suspect() ? theirs.copy() : null;
    }

    boolean peerIsSound() {
        return theirs != null
                && !theirs.copy().suspect()
                && theirs.copy().generation() == own.copy().generation();
    }

    boolean peerIsReady() {
        return theirs != null && peerIsSound() && theirs.ready();
    }

    boolean isFarBehind() {
        return isFarBehind(own);
    }

    private boolean isFarBehind(ReplicaStatus replicaStatus) {
        return recentSeq - replicaStatus.copy().seq() > NEAR_EVENTS;
    }

    boolean canPairQuickly() {
        return theirs != null && peerIsSound() && !peerFails && !isFarBehind(own) && !isFarBehind(theirs);
    }

    boolean witnessAllowsSolo() {
        return !spec.async() && witnessRecord != null && witnessRecord.confirmsComplete(city, own.copy());
    }
}
