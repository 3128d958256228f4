package dev.twinbook.replication.protocol;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.runtime.UnavailableException;
import java.util.List;
import java.util.Optional;

/** Rule 8: committed batches pass between any two copies at any time. */
public final class CatchUp {
    private CatchUp() {}

    /**
     * Brings a copy at most one page nearer to another. Both states may be out of date.
     *
     * @return false if nothing could be copied
     * @throws DamagedLogException if the two logs are not one chain
     */
    public static boolean step(Replica from, ReplicaState source, Replica to, ReplicaState target) {
        if (source.suspect() || target.suspect()) {
            return false;
        }
        shareSchemas(from, source, to, target);
        if (source.end().hash().equals(target.staged())) {
            to.promote(source.end().hash());
            return true;
        }
        List<Batch> page = from.page(source.generation(), target.seq());
        Position position = target.end();
        for (Batch batch : page) {
            batch.requireFollows(position);
            position = batch.end();
        }
        return !page.isEmpty() && to.append(target.generation(), page);
    }

    /** Copies until both logs equal the longer one. Both must have been claimed, so that neither grows further. */
    static void equalize(Replica own, ReplicaState claimedOwn, Replica peer, ReplicaState claimedPeer) {
        shareSchemas(own, claimedOwn, peer, claimedPeer);
        ReplicaState mine = claimedOwn;
        ReplicaState theirs = claimedPeer;
        while (!mine.end().equals(theirs.end())) {
            if (mine.seq() == theirs.seq()) {
                throw new UnavailableException("the two cities' logs differ at seq " + mine.seq()
                        + "; choose one with failover --accept-loss");
            }
            long before = mine.seq() + theirs.seq();
            if (mine.seq() > theirs.seq()) {
                step(own, mine, peer, theirs);
                theirs = peer.state();
            } else {
                step(peer, theirs, own, mine);
                mine = own.state();
            }
            OpenEpoch.require(mine.seq() + theirs.seq() > before && mine.epoch() == theirs.epoch());
        }
    }

    public static void shareSchemas(Replica from, ReplicaState source, Replica to, ReplicaState target) {
        if (!target.schemas().containsAll(source.schemas())) {
            from.schemas().forEach(to::addSchema);
        }
    }

    /**
     * Makes a copy join a later generation, and sets aside whatever it has that the generation lacks.
     *
     * @param from the copy that writes that generation, and so has all of it
     */
    public static boolean join(Replica from, ReplicaState source, Replica to) {
        ReplicaState target = to.state();
        if (source.suspect() || target.suspect() || target.generation() >= source.generation()) {
            return false;
        }
        Position keep = lastShared(from, to, target.end());
        ReplicaState after = from.state();
        return !after.suspect()
                && after.generation() == source.generation()
                && to.setAside(target, keep, source.generation());
    }

    /** The last position of a copy's log that another's has too. Chains that have parted never meet again. */
    private static Position lastShared(Replica other, Replica copy, Position end) {
        Position shared = Position.START;
        long notShared = end.seq() + 1;
        for (long seq = end.seq(); shared.seq() + 1 < notShared; seq = (shared.seq() + notShared) / 2) {
            Optional<Position> ours = copy.endOfBatchAt(seq);
            if (ours.isPresent() && ours.equals(other.endOfBatchAt(seq))) {
                shared = ours.get();
            } else {
                notShared = seq;
            }
        }
        return shared;
    }
}
