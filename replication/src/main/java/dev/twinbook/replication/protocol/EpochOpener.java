package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.runtime.UnavailableException;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways to start an epoch. Each takes a new one, and throws {@link UnavailableException} if any step fails. */
public final class EpochOpener {
    private final SetSites sites;
    private final Replica own;
    private final Replica peer;
    private final LongUnaryOperator epochAfter;

    /** @param epochAfter gives an epoch above its argument that nobody else will ever be given */
    public EpochOpener(SetSites sites, LongUnaryOperator epochAfter) {
        this.sites = sites;
        this.own = sites.own();
        this.peer = sites.peer();
        this.epochAfter = epochAfter;
    }

    /** Creates a Set's two copies. One that is missing while the other has been used is a loss, not a new Set. */
    public void createCopies() {
        ReplicaState mine = own.state();
        ReplicaState theirs = peer.state();
        OpenEpoch.require(mine.isBlank() && theirs.isBlank());
        peer.readmit(theirs, 0);
        own.readmit(mine, 0);
    }

    /**
     * Rules 2 and 4.
     *
     * @param theirs the other city's copy, as seen a moment ago
     */
    public OpenEpoch paired(ReplicaState theirs) {
        ReplicaState mine = own.state();
        OpenEpoch.require(mine.generation() == theirs.generation());
        long epoch = epochAfter.applyAsLong(Math.max(mine.epoch(), theirs.epoch()));
        ReplicaState claimedOwn = own.claim(epoch).orElseThrow(OpenEpoch::fenced);
        ReplicaState claimedPeer = peer.claim(epoch).orElseThrow(OpenEpoch::fenced);
        OpenEpoch.require(claimedOwn.generation() == claimedPeer.generation());
        CatchUp.equalize(own, claimedOwn, peer, claimedPeer);
        return new OpenEpoch(sites, CommitMode.PAIRED, own.head(epoch).orElseThrow(OpenEpoch::fenced));
    }

    /**
     * Rules 2, 6 and 10.
     *
     * @param suspect the other city's copy, if it has been seen to be suspect before this call
     */
    public OpenEpoch solo(@Nullable ReplicaState suspect) {
        WitnessRecord witnessRecord = sites.witness().read().orElseThrow(EpochOpener::refusedByWitness);
        ReplicaState mine = own.state();
        if (witnessRecord.showsRollbackOf(sites.city(), mine)) {
            own.distrustBelow(witnessRecord.epoch());
            throw new UnavailableException("this city's database is older than the witness knows it to have been");
        }
        if (!witnessRecord.confirmsComplete(sites.city(), mine)) {
            throw refusedByWitness();
        }
        long epoch = epochAbove(mine, suspect);
        ReplicaState claimed = own.claim(epoch).orElseThrow(OpenEpoch::fenced);
        if (!sites.witness().grant(new WitnessRecord(claimed.generation(), epoch, sites.city()))) {
            throw refusedByWitness();
        }
        return withoutPeer(CommitMode.SOLO, epoch, suspect);
    }

    /** For a copy that may be written without the peer or the witness: an async Set's writer, or one that an operator has chosen. */
    public OpenEpoch alone(CommitMode mode, @Nullable ReplicaState suspect) {
        long epoch = epochAbove(own.state(), suspect);
        OpenEpoch.require(own.claimAlone(epoch));
        return withoutPeer(mode, epoch, suspect);
    }

    /** Moves an async Set here without loss: pairing stops the other city and fetches all that it has. */
    public OpenEpoch takeOverAsync(ReplicaState theirs) {
        LogHead head = paired(theirs).head();
        OpenEpoch.require(own.makeAlone(head.epoch()));
        return new OpenEpoch(sites, CommitMode.ASYNC, head);
    }

    private OpenEpoch withoutPeer(CommitMode mode, long epoch, @Nullable ReplicaState suspect) {
        LogHead head = own.commitStaged(epoch).orElseThrow(OpenEpoch::fenced);
        if (suspect != null) {
            peer.readmit(suspect, epoch);
        }
        return new OpenEpoch(sites, mode, head);
    }

    private long epochAbove(ReplicaState mine, @Nullable ReplicaState suspect) {
        return epochAfter.applyAsLong(Math.max(mine.epoch(), suspect == null ? 0 : suspect.epoch()));
    }

    private static UnavailableException refusedByWitness() {
        return new UnavailableException("the witness does not let this city write by itself");
    }
}
