package dev.twinbook.replication.cities;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Lease;
import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.replication.cities.postgres.Moment;
import dev.twinbook.replication.cities.postgres.PostgresCopy;
import dev.twinbook.replication.cities.protocol.Copy;
import dev.twinbook.replication.cities.protocol.CopyState;
import dev.twinbook.replication.cities.protocol.Copying;
import dev.twinbook.replication.cities.protocol.Mode;
import dev.twinbook.replication.cities.turns.Move;
import dev.twinbook.replication.cities.turns.Placement;
import dev.twinbook.replication.cities.turns.Standing;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps this city's copy of a Set up with the others', and the other city's if nobody there does. */
final class Copier implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration STALLED_AFTER = Duration.ofSeconds(1);
    private static final Comparator<Map.Entry<String, Standing>> FURTHEST =
            Comparator.<Map.Entry<String, Standing>>comparingLong(
                            city -> city.getValue().copy().generation())
                    .thenComparingLong(city -> city.getValue().copy().seq());

    private final Sites sites;
    private final Supplier<SetSpec> spec;
    private final String set;
    private final PostgresCopy own;
    private final Lease lease;
    private final Loop loop;
    private long peerSeq;
    private Moment peerAdvanced = Moment.now();

    Copier(Sites sites, String set, Supplier<SetSpec> spec) {
        this.sites = sites;
        this.spec = spec;
        this.set = set;
        own = sites.ownCopy(set);
        lease = sites.lease("copy " + set);
        loop = new Loop("copier-" + set, PAUSE, this::copy);
        loop.start();
    }

    private void copy() {
        Map<String, Standing> others = sites.standings(set);
        Standing mine = others.remove(sites.city);
        if (mine == null) {
            return;
        }
        SetSpec placed = spec.get();
        Move move = others.values().stream().map(Standing::move).reduce(mine.move(), Move::orLater);
        if (!move.equals(mine.move())) {
            own.signs().move(move);
        }
        boolean member = Placement.isMember(placed, sites.city);
        others.entrySet().stream()
                .filter(city -> !city.getValue().copy().suspect())
                .max(FURTHEST)
                .ifPresent(best -> pull(best.getKey(), best.getValue(), mine.copy(), member));
        String peer = member ? Placement.peerOf(placed, sites.city) : null;
        Standing theirs = peer == null ? null : others.get(peer);
        if (peer != null && theirs != null) {
            keepWarm(peer);
            push(peer, theirs.copy(), mine);
        }
    }

    private void pull(String city, Standing source, CopyState seen, boolean member) {
        Copy from = sites.copyIn(city, set, "copy");
        CopyState theirs = source.copy();
        if (seen.suspect()) {
            // A city that only copies is never asked what was acknowledged, so it needs nobody to vouch for it.
            if (!member) {
                own.readmit(seen, seen.epoch());
            }
        } else if (theirs.generation() > seen.generation()) {
            if (source.isClaimedBy(city) && hasLease()) {
                Copying.join(from, theirs, own);
            }
        } else if (theirs.generation() == seen.generation() && theirs.seq() > seen.seq()) {
            CopyState mine = own.state();
            // Copying would hide it.
            new Rollbacks(sites.city, own, mine).checkAgainst(source);
            boolean behind = mine.generation() == theirs.generation() && mine.seq() < theirs.seq();
            if (behind && hasLease() && Copying.step(from, theirs, own, mine)) {
                loop.wake();
            }
        } else {
            Copying.shareSchemas(from, theirs, own, seen);
        }
    }

    /** Pairing stops payments while it lasts, so it should not have to connect first. */
    private void keepWarm(String peer) {
        FarSite.Link link = sites.stagingLink(peer, set);
        if (!link.connection().isOpen()) {
            link.connection().tryToOpen();
        }
    }

    private void push(String peer, CopyState seen, Standing mine) {
        boolean behind = seen.generation() < mine.copy().generation()
                || (seen.generation() == mine.copy().generation()
                        && seen.seq() < mine.copy().seq());
        boolean mineToDo = mine.isWrittenIn(sites.city) && sites.node.equals(mine.node()) && mine.mode() != Mode.PAIRED;
        if (!behind || !mineToDo || seen.suspect() || seen.seq() > peerSeq) {
            peerAdvanced = Moment.now();
        }
        peerSeq = behind ? Math.max(peerSeq, seen.seq()) : seen.seq();
        if (!peerAdvanced.isOlderThan(STALLED_AFTER)) {
            return;
        }
        Copy to = sites.copyIn(peer, set, "copy");
        CopyState source = own.state();
        CopyState target = to.state();
        if (target.generation() < source.generation()) {
            Copying.join(own, source, to);
        } else if (target.generation() == source.generation() && Copying.step(own, source, to, target)) {
            // What this node has copied there is no sign that the other city copies by itself.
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
