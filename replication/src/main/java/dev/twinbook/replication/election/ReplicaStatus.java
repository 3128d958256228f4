package dev.twinbook.replication.election;

import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.ReplicaState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A copy's state, with its lease and heartbeats. Ages are on the clock of that copy's database.
 *
 * @param node the node of that city that holds the Set's lease, and so writes it or is about to
 * @param claimedBy the city that claimed the copy last
 * @param mode null until that claim's epoch is open
 * @param sinceHeard since that city last claimed the copy or said that it still writes
 * @param ready whether a node of the copy's city is waiting to be handed the Set
 * @param damageReported whether a node there finds the log damaged, or shorter than it was
 */
public record ReplicaStatus(
        ReplicaState copy,
        @Nullable String node,
        @Nullable String claimedBy,
        @Nullable CommitMode mode,
        Duration sinceHeard,
        boolean ready,
        boolean damageReported,
        OperatorMove move) {

    public static ReplicaStatus missing(ReplicaState copy) {
        return new ReplicaStatus(copy, null, null, null, Duration.ofDays(1), false, false, OperatorMove.NONE);
    }

    public boolean isClaimedBy(String city) {
        return city.equals(claimedBy);
    }

    /**
     * Whether this copy shows that another city's was put back from a plain copy of its files. A city claims its own copy
     * first, and commits a batch there before the other's log gets it.
     *
     * @param later that city's copy, read after this one
     */
    public boolean showsRollbackOf(String city, ReplicaState later) {
        if (!isClaimedBy(city) || copy.suspect() || later.suspect() || later.generation() != copy.generation()) {
            return false;
        }
        return later.epoch() < copy.epoch()
                || (later.epoch() == copy.epoch() && mode == CommitMode.PAIRED && later.seq() < copy.seq());
    }

    /** Whether the city that holds this copy writes the Set now. */
    public boolean isWrittenIn(String city) {
        return node != null && mode != null && isClaimedBy(city) && !copy.suspect();
    }
}
