package dev.twinbook.replication.cities;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.replication.election.LogPull;
import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.protocol.CatchUp;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.Replica;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies a Set's new batches from other cities to this one, and to the peer city if no node there fetches them. */
final class LogCopier implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration STALLED_AFTER = Duration.ofSeconds(1);
    private static final Comparator<Map.Entry<String, ReplicaStatus>> FURTHEST =
            Comparator.<Map.Entry<String, ReplicaStatus>>comparingLong(
                            city -> city.getValue().copy().generation())
                    .thenComparingLong(city -> city.getValue().copy().seq());

    private final Sites sites;
    private final Supplier<SetSpec> spec;
    private final String set;
    private final PostgresCopy own;
    private final Lease lease;
    private final Loop loop;
    private long peerSeq;
    private MonotonicTime peerAdvanced = MonotonicTime.now();

    LogCopier(Sites sites, String set, Supplier<SetSpec> spec) {
        this.sites = sites;
        this.spec = spec;
        this.set = set;
        own = sites.ownCopy(set);
        lease = sites.lease("copy " + set);
        loop = new Loop("copier-" + set, PAUSE, this::copy);
        loop.start();
    }

    private void copy() {
        Map<String, ReplicaStatus> others = sites.statusByCity(set);
        ReplicaStatus mine = others.remove(sites.city);
        if (mine == null) {
            return;
        }
        SetSpec placed = spec.get();
        OperatorMove move = others.values().stream()
                .map(ReplicaStatus::move)
                .reduce(mine.move().orLater(arrival()), OperatorMove::orLater);
        if (!move.equals(mine.move())) {
            own.heartbeats().move(move);
        }
        boolean member = Placement.isMember(placed, sites.city);
        others.entrySet().stream()
                .filter(city -> !city.getValue().copy().suspect())
                .max(FURTHEST)
                .ifPresent(best -> pull(best.getKey(), best.getValue(), mine.copy(), member));
        String peer = member ? Placement.peerOf(placed, sites.city) : null;
        ReplicaStatus theirs = peer == null ? null : others.get(peer);
        if (peer != null && theirs != null) {
            keepWarm(peer);
            push(peer, theirs.copy(), mine);
        }
    }

    /** From the writing city's own row, so that its writing is no older than the move. */
    private OperatorMove arrival() {
        return SetStatusBuilder.writing(sites, set)
                .filter(city -> city.getKey().equals(city.getValue().move().city()))
                .map(city -> city.getValue().move().arrived())
                .orElse(OperatorMove.NONE);
    }

    private void pull(String city, ReplicaStatus source, ReplicaState seen, boolean member) {
        if (seen.suspect()) {
            // A city that only copies never takes over the Set, so its copy may be trusted without a check.
            if (!member) {
                own.readmit(seen, seen.epoch());
            }
        } else if (new LogPull(sites.city, own, this::hasLease)
                .step(city, sites.copyIn(city, set, "copy"), source, seen)) {
            loop.wake();
        }
    }

    /** Pairing stops payments while it lasts, so it should not have to connect first. */
    private void keepWarm(String peer) {
        RemoteSite.Link link = sites.stagingLink(peer, set);
        if (!link.connection().isOpen()) {
            link.connection().tryToOpen();
        }
    }

    private void push(String peer, ReplicaState seen, ReplicaStatus mine) {
        boolean behind = seen.generation() < mine.copy().generation()
                || (seen.generation() == mine.copy().generation()
                        && seen.seq() < mine.copy().seq());
        boolean mineToDo =
                mine.isWrittenIn(sites.city) && sites.node.equals(mine.node()) && mine.mode() != CommitMode.PAIRED;
        if (!behind || !mineToDo || seen.suspect() || seen.seq() > peerSeq) {
            peerAdvanced = MonotonicTime.now();
        }
        peerSeq = behind ? Math.max(peerSeq, seen.seq()) : seen.seq();
        if (!peerAdvanced.isOlderThan(STALLED_AFTER)) {
            return;
        }
        Replica to = sites.copyIn(peer, set, "copy");
        ReplicaState source = own.state();
        ReplicaState target = to.state();
        if (target.generation() < source.generation()) {
            CatchUp.join(own, source, to);
        } else if (target.generation() == source.generation() && CatchUp.step(own, source, to, target)) {
            // Batches that this node pushed do not show that the other city fetches by itself.
            peerSeq = to.state().seq();
            loop.wake();
        }
    }

    /** So that a city's nodes do not all fetch the same batches. */
    private boolean hasLease() {
        try {
            lease.renew();
            return true;
        } catch (UnavailableException anotherNodeCopies) {
            return false;
        }
    }

    @Nullable
    String problem() {
        return loop.problem();
    }

    @Override
    public void close() {
        loop.stop();
    }
}
