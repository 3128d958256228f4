package dev.twinbook.replication.election;

import dev.twinbook.replication.protocol.Replica;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.replication.protocol.SetSites;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.UnavailableException;
import org.jspecify.annotations.Nullable;

/**
 * Makes a city's copy suspect if it was put back from a plain copy of its files, which keeps PostgreSQL's identity. Pairing
 * with it would drop a staged batch that may have been acknowledged.
 *
 * @param seen may be older than the evidence, so the copy is checked again before it is changed
 */
public record RollbackDetector(String city, Replica copy, ReplicaState seen) {
    /**
     * Checks both copies before an epoch is opened.
     *
     * @param theirs null if the other city does not answer
     * @throws UnavailableException if it has made one suspect
     */
    public static void checkBoth(
            SetSites sites,
            String peer,
            ReplicaStatus own,
            @Nullable ReplicaStatus theirs,
            @Nullable WitnessRecord witnessRecord) {
        RollbackDetector here = new RollbackDetector(sites.city(), sites.own(), own.copy());
        here.checkAgainst(witnessRecord);
        if (theirs != null) {
            here.checkAgainst(theirs);
            RollbackDetector there = new RollbackDetector(peer, sites.peer(), theirs.copy());
            there.checkAgainst(witnessRecord);
            // While a node there holds the lease, this copy is nearly always ahead of the last poll of that copy.
            if (theirs.node() == null) {
                there.checkAgainst(own);
            }
        }
    }

    private void checkAgainst(@Nullable WitnessRecord witnessRecord) {
        if (witnessRecord != null && !seen.suspect() && witnessRecord.showsRollbackOf(city, seen)) {
            distrustBelow(witnessRecord.epoch());
        }
    }

    void checkAgainst(ReplicaStatus other) {
        if (other.showsRollbackOf(city, seen) && other.showsRollbackOf(city, copy.state())) {
            distrustBelow(other.copy().epoch() + 1);
        }
    }

    private void distrustBelow(long epoch) {
        copy.distrustBelow(epoch);
        if (copy.state().suspect()) {
            throw new UnavailableException("the database of " + city + " is older than it is known to have been");
        }
    }
}
