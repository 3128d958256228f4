package dev.twinbook.replication.cities;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.replication.election.ClusterView;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.postgres.ReplicaStatuses;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;

/** Puts together the {@link ClusterView} of a Set that has two cities. Only the Set's writer thread uses it. */
final class ClusterObserver {
    private static final Duration SAMPLE_EVERY = Duration.ofMillis(500);

    /** When all cities start together, the home's nodes may be a little later. */
    private static final Duration GRACE_AT_START = Duration.ofSeconds(3);

    private final Sites sites;
    private MonotonicTime lastBusy = MonotonicTime.now().minus(GRACE_AT_START.negated());
    private MonotonicTime sampled = MonotonicTime.longAgo();
    private long latestSample;
    private long earlierSample;

    ClusterObserver(Sites sites) {
        this.sites = sites;
    }

    ClusterView observe(SetSpec spec, String peer) {
        SitePoller<ReplicaStatuses> poller = sites.other(peer).poller;
        ReplicaStatus own = sites.ownCopy(spec.name()).replicaStatus();
        ReplicaStatus theirs = poller.current().map(all -> all.of(spec.name())).orElse(null);
        if (own.node() != null || (theirs != null && theirs.node() != null)) {
            lastBusy = MonotonicTime.now();
        }
        boolean comparable =
                theirs != null && theirs.copy().generation() == own.copy().generation();
        return new ClusterView(
                spec,
                sites.city,
                own,
                poller.contact(),
                theirs,
                sites.stagingLink(peer, spec.name()).connection().keepsFailing(),
                sites.witnessReachability(),
                sites.witnessRecord(spec.name()).orElse(null),
                sites.newestGeneration(spec.name()),
                recent(
                        Math.max(
                                own.copy().seq(),
                                comparable ? requireNonNull(theirs).copy().seq() : 0),
                        comparable),
                lastBusy.age());
    }

    private long recent(long seq, boolean comparable) {
        if (!comparable || sampled.isOlderThan(SAMPLE_EVERY.multipliedBy(2))) {
            earlierSample = seq;
            latestSample = seq;
            sampled = comparable ? MonotonicTime.now() : MonotonicTime.longAgo();
        } else if (sampled.isOlderThan(SAMPLE_EVERY)) {
            earlierSample = latestSample;
            latestSample = seq;
            sampled = MonotonicTime.now();
        }
        return Math.min(earlierSample, seq);
    }
}
