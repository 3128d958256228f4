package dev.twinbook.replication.cities;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.ledger.log.EventLog.OpenResult;
import dev.twinbook.ledger.log.EventLog.Standby;
import dev.twinbook.ledger.log.EventLog.WriterSession;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.replication.election.ClusterView;
import dev.twinbook.replication.election.ElectionPlan;
import dev.twinbook.replication.election.ElectionPolicy;
import dev.twinbook.replication.election.RollbackDetector;
import dev.twinbook.replication.postgres.Heartbeats;
import dev.twinbook.replication.postgres.ReplicaStatuses;
import dev.twinbook.replication.protocol.CommitFailure;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.EpochOpener;
import dev.twinbook.replication.protocol.OpenEpoch;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.replication.protocol.SetSites;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the log of a Set that has two cities. {@link ElectionPolicy} says when to try, and {@link EpochOpener} how. */
final class TwoCityOpener {
    private static final Logger LOG = LoggerFactory.getLogger(TwoCityOpener.class);

    private static final Duration MIN_EPOCH = Duration.ofMillis(500);
    private static final ExponentialBackoff HOLD_BEFORE_HAND_OVER =
            new ExponentialBackoff(MIN_EPOCH, Duration.ofMinutes(1));

    /** A full database still grants leases and epochs, so its nodes would keep the Set from a city that can write. */
    private static final Duration STAND_ASIDE = Duration.ofSeconds(10);

    final SetSpec spec;

    private final Sites sites;
    private final String peer;
    private final SetSites members;
    private final EpochOpener opening;
    private final ClusterObserver observer;
    private final Lease lease;
    private final Heartbeats heartbeats;
    private final BackgroundWrites backgroundWrites;
    private MonotonicTime commitFailed = MonotonicTime.longAgo();
    private MonotonicTime stoodAside = MonotonicTime.longAgo();
    private MonotonicTime handedOver = MonotonicTime.longAgo();
    private long failedHandOvers;

    TwoCityOpener(Sites sites, SetSpec spec, String peer, BackgroundWrites backgroundWrites) {
        this.sites = sites;
        this.spec = spec;
        this.peer = peer;
        this.backgroundWrites = backgroundWrites;
        members = sites.sites(spec.name(), peer);
        opening = new EpochOpener(members, Epochs::after);
        observer = new ClusterObserver(sites);
        lease = sites.lease(ReplicaStatuses.leaseOf(spec.name()));
        heartbeats = sites.ownCopy(spec.name()).heartbeats();
    }

    OpenResult open() {
        ClusterView now = observer.observe(spec, peer);
        if (now.own().node() != null && !now.own().node().equals(sites.node)) {
            return new Standby("the node " + now.own().node() + " writes it");
        }
        RollbackDetector.checkBoth(members, peer, now.own(), now.theirs(), now.witnessRecord());
        if (!stoodAside.isOlderThan(STAND_ASIDE) && !spec.async() && now.theirs() != null) {
            return new Standby("this city's PostgreSQL keeps failing its writes, so it is left to " + peer);
        }
        ElectionPlan plan = ElectionPolicy.toOpen(now);
        if (plan.step() == ElectionPlan.Step.ASK) {
            heartbeats.ready();
        }
        if (plan.step() == ElectionPlan.Step.ASK || plan.step() == ElectionPlan.Step.WAIT) {
            return new Standby(plan.why());
        }
        lease.take();
        try {
            lease.checkedNow();
            return new TwoCitySession(begin(plan.step(), now, null), now.isHome());
        } catch (RuntimeException e) {
            lease.release();
            throw e;
        }
    }

    /** @param theirs the other city's copy, if it has just been read */
    private OpenEpoch begin(ElectionPlan.Step step, ClusterView now, @Nullable ReplicaState theirs) {
        if (step == ElectionPlan.Step.CREATE) {
            opening.createCopies();
        }
        OpenEpoch openEpoch = switch (step) {
            case SOLO -> opening.solo(now.suspectPeer());
            case ALONE -> opening.alone(spec.async() ? CommitMode.ASYNC : CommitMode.FORCED, now.suspectPeer());
            default -> pair(theirs != null ? theirs : members.peer().state());
        };
        // Before the heartbeat shows the mode, so that a Set shown as paired can already fail over.
        backgroundWrites.tryToTellWitness(openEpoch);
        if (!heartbeats.writing(openEpoch.head().epoch(), openEpoch.mode())) {
            throw OpenEpoch.fenced();
        }
        LOG.info(
                "the Set {} is {} in epoch {}",
                spec.name(),
                EnumNames.of(openEpoch.mode()),
                Epochs.counter(openEpoch.head().epoch()));
        return openEpoch;
    }

    private OpenEpoch pair(ReplicaState theirs) {
        return spec.async() ? opening.takeOverAsync(theirs) : opening.paired(theirs);
    }

    /** To change its mode, it takes a new epoch between two batches, so that no payment fails. */
    final class TwoCitySession implements WriterSession {
        private OpenEpoch openEpoch;
        private Position end;
        private MonotonicTime opened = MonotonicTime.now();

        TwoCitySession(OpenEpoch openEpoch, boolean atHome) {
            this.openEpoch = openEpoch;
            end = openEpoch.head().position();
            // A home that asks for the Set and then fails to open it must not stop payments again and again.
            boolean cameBack = !atHome && !handedOver.isOlderThan(ElectionPolicy.HAND_OVER.multipliedBy(2));
            failedHandOvers = cameBack ? failedHandOvers + 1 : 0;
            backgroundWrites.serve(openEpoch, peer);
        }

        @Override
        public LogHead head() {
            return openEpoch.head();
        }

        @Override
        public Instant now() {
            return lease.checkedNow();
        }

        @Override
        public void append(Batch batch) {
            backgroundWrites.writing();
            try {
                openEpoch.write(batch);
            } catch (CommitFailure e) {
                if (!commitFailed.isOlderThan(STAND_ASIDE)) {
                    stoodAside = MonotonicTime.now();
                }
                commitFailed = MonotonicTime.now();
                throw e;
            }
            end = batch.end();
            backgroundWrites.committed(batch.hash());
        }

        @Override
        public void confirm() {
            openEpoch.confirm();
        }

        @Override
        public void keepAlive() {
            lease.renew();
            backgroundWrites.writerIsAlive();
        }

        /** Changes the mode if that is due. Gives the reason if the session should end instead. */
        Optional<String> review() {
            ClusterView now = observer.observe(spec, peer);
            if (now.own().copy().suspect()
                    || now.own().copy().epoch() != openEpoch.head().epoch()) {
                throw OpenEpoch.fenced();
            }
            if (opened.isOlderThan(HOLD_BEFORE_HAND_OVER.pauseAfter(failedHandOvers + 1))
                    && ElectionPolicy.shouldHandOver(now, openEpoch.mode())) {
                handedOver = MonotonicTime.now();
                return Optional.of("it is moving to the city " + peer);
            }
            // What is known of the other city may be from before this epoch.
            ElectionPlan plan = opened.isOlderThan(MIN_EPOCH)
                    ? ElectionPolicy.toChange(now, openEpoch.mode()).orElse(null)
                    : null;
            if (plan != null) {
                if (plan.step() == ElectionPlan.Step.WAIT) {
                    return Optional.of(plan.why());
                }
                change(plan, now);
            }
            return Optional.empty();
        }

        private void change(ElectionPlan plan, ClusterView now) {
            ReplicaState theirs = null;
            if (plan.step() == ElectionPlan.Step.PAIR) {
                try {
                    theirs = members.peer().state();
                } catch (UnavailableException e) {
                    LOG.debug("the Set {} stays as it is", spec.name(), e);
                    return;
                }
            }
            OpenEpoch next = begin(plan.step(), now, theirs);
            if (!next.head().position().equals(end)
                    || next.head().generation() != openEpoch.head().generation()) {
                throw OpenEpoch.fenced();
            }
            openEpoch = next;
            opened = MonotonicTime.now();
            backgroundWrites.serve(openEpoch, peer);
        }

        @Override
        public void close() {
            backgroundWrites.stopServing();
            lease.release();
        }
    }
}
