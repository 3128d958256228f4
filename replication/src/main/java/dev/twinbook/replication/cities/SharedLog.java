package dev.twinbook.replication.cities;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.Head;
import dev.twinbook.ledger.log.Lease;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.replication.cities.postgres.Moment;
import dev.twinbook.replication.cities.postgres.Signs;
import dev.twinbook.replication.cities.postgres.Standings;
import dev.twinbook.replication.cities.protocol.CommitFailure;
import dev.twinbook.replication.cities.protocol.CopyState;
import dev.twinbook.replication.cities.protocol.Members;
import dev.twinbook.replication.cities.protocol.Mode;
import dev.twinbook.replication.cities.protocol.Opening;
import dev.twinbook.replication.cities.protocol.Term;
import dev.twinbook.replication.cities.turns.Plan;
import dev.twinbook.replication.cities.turns.Situation;
import dev.twinbook.replication.cities.turns.Standing;
import dev.twinbook.replication.cities.turns.Turns;
import dev.twinbook.schemas.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The log of a Set that has two cities: asks {@link Turns} when to try, and the protocol how. */
final class SharedLog implements EventLog {
    private static final Logger LOG = LoggerFactory.getLogger(SharedLog.class);
    private static final Duration REVIEW_EVERY = Duration.ofMillis(100);
    private static final Duration SHORTEST_EPOCH = Duration.ofMillis(500);
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(1);

    /** A full database still grants leases and epochs, so its nodes would keep the Set from a city that can write. */
    private static final Duration STAND_ASIDE = Duration.ofSeconds(10);

    final SetSpec spec;

    private final Sites sites;
    private final String peer;
    private final Members members;
    private final Opening opening;
    private final Lookout lookout;
    private final Lease lease;
    private final Signs signs;
    private final Courier courier;
    private Moment commitFailed = Moment.longAgo();
    private Moment stoodAside = Moment.longAgo();
    private Moment handedOver = Moment.longAgo();
    private Duration holdBeforeHandOver = SHORTEST_EPOCH;

    SharedLog(Sites sites, SetSpec spec, String peer, Courier courier) {
        this.sites = sites;
        this.spec = spec;
        this.peer = peer;
        this.courier = courier;
        members = sites.members(spec.name(), peer);
        opening = new Opening(members, Epochs::after);
        lookout = new Lookout(sites);
        lease = sites.lease(Standings.leaseOf(spec.name()));
        signs = sites.ownCopy(spec.name()).signs();
    }

    @Override
    public Tenure open() {
        Situation now = lookout.look(spec, peer);
        if (now.own().node() != null && !now.own().node().equals(sites.node)) {
            throw new UnavailableException("the node " + now.own().node() + " writes it");
        }
        exposeRollbacks(now);
        if (!stoodAside.isOlderThan(STAND_ASIDE) && !spec.async() && now.theirs() != null) {
            throw new UnavailableException("this city's PostgreSQL keeps failing its writes, so it is left to " + peer);
        }
        Plan plan = Turns.toOpen(now);
        if (plan.step() == Plan.Step.ASK) {
            signs.ready();
        }
        if (plan.step() == Plan.Step.ASK || plan.step() == Plan.Step.WAIT) {
            throw new UnavailableException(plan.why());
        }
        lease.take();
        try {
            lease.checkedNow();
            return new SharedTenure(begin(plan.step(), now, null), now.isHome());
        } catch (RuntimeException e) {
            lease.release();
            throw e;
        }
    }

    private void exposeRollbacks(Situation now) {
        Rollbacks here = new Rollbacks(sites.city, members.own(), now.own().copy());
        here.checkAgainst(now.verdict());
        Standing theirs = now.theirs();
        if (theirs != null) {
            here.checkAgainst(theirs);
            Rollbacks there = new Rollbacks(peer, members.peer(), theirs.copy());
            there.checkAgainst(now.verdict());
            // While a node there holds the lease, this copy is nearly always ahead of the last look at that one.
            if (theirs.node() == null) {
                there.checkAgainst(now.own());
            }
        }
    }

    /** @param theirs the other city's copy, if it has just been read */
    private Term begin(Plan.Step step, Situation now, @Nullable CopyState theirs) {
        if (step == Plan.Step.FOUND) {
            opening.found();
        }
        Term term = switch (step) {
            case SOLO -> opening.solo(now.suspectPeer());
            case ALONE -> opening.alone(spec.async() ? Mode.ASYNC : Mode.FORCED, now.suspectPeer());
            default -> pair(theirs != null ? theirs : members.peer().state());
        };
        // Before the mode shows, so that whoever sees it can count on a takeover.
        courier.tryToTellWitness(term);
        if (!signs.writing(term.head().epoch(), term.mode())) {
            throw Term.fenced();
        }
        LOG.info(
                "the Set {} is {} in epoch {}",
                spec.name(),
                Spelling.of(term.mode()),
                Epochs.counter(term.head().epoch()));
        return term;
    }

    private Term pair(CopyState theirs) {
        return spec.async() ? opening.takeOverAsync(theirs) : opening.paired(theirs);
    }

    /** It passes from epoch to epoch between two batches where it can, so that a change of mode fails no payment. */
    private final class SharedTenure implements Tenure {
        private Term term;
        private Position end;
        private Moment opened = Moment.now();
        private Moment reviewed = Moment.now();

        SharedTenure(Term term, boolean atHome) {
            this.term = term;
            end = term.head().position();
            // A home that asks for the Set and then fails to open it must not stop payments again and again.
            boolean cameBack = !atHome && !handedOver.isOlderThan(Turns.HAND_OVER.multipliedBy(2));
            holdBeforeHandOver = cameBack
                    ? Collections.min(List.of(holdBeforeHandOver.multipliedBy(2), LONGEST_HOLD))
                    : SHORTEST_EPOCH;
            courier.serve(term, peer);
        }

        @Override
        public Head head() {
            return term.head();
        }

        @Override
        public Instant now() {
            return lease.checkedNow();
        }

        @Override
        public void append(Batch batch) {
            courier.writing();
            try {
                term.write(batch);
            } catch (CommitFailure e) {
                if (!commitFailed.isOlderThan(STAND_ASIDE)) {
                    stoodAside = Moment.now();
                }
                commitFailed = Moment.now();
                throw e;
            }
            end = batch.end();
            courier.committed(batch.hash());
        }

        @Override
        public void confirm() {
            term.confirm();
        }

        @Override
        public void keepAlive() {
            lease.renew();
            courier.writerIsAlive();
            if (reviewed.isOlderThan(REVIEW_EVERY)) {
                review(lookout.look(spec, peer));
                reviewed = Moment.now();
            }
        }

        private void review(Situation now) {
            if (now.own().copy().suspect()
                    || now.own().copy().epoch() != term.head().epoch()) {
                throw Term.fenced();
            }
            if (opened.isOlderThan(holdBeforeHandOver) && Turns.shouldHandOver(now, term.mode())) {
                handedOver = Moment.now();
                throw new UnavailableException("it is moving to the city " + peer);
            }
            // What is known of the other city may be from before this epoch.
            if (opened.isOlderThan(SHORTEST_EPOCH)) {
                Turns.toChange(now, term.mode()).ifPresent(plan -> change(plan, now));
            }
        }

        private void change(Plan plan, Situation now) {
            if (plan.step() == Plan.Step.WAIT) {
                throw new UnavailableException(plan.why());
            }
            CopyState theirs = null;
            if (plan.step() == Plan.Step.PAIR) {
                try {
                    theirs = members.peer().state();
                } catch (UnavailableException e) {
                    LOG.debug("the Set {} stays as it is", spec.name(), e);
                    return;
                }
            }
            Term next = begin(plan.step(), now, theirs);
            if (!next.head().position().equals(end)
                    || next.head().generation() != term.head().generation()) {
                throw Term.fenced();
            }
            term = next;
            opened = Moment.now();
            courier.serve(term, peer);
        }

        @Override
        public void close() {
            courier.rest();
            lease.release();
        }
    }
}
