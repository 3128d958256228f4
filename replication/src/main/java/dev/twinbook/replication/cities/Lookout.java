package dev.twinbook.replication.cities;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.replication.cities.postgres.Moment;
import dev.twinbook.replication.cities.postgres.Standings;
import dev.twinbook.replication.cities.turns.Situation;
import dev.twinbook.replication.cities.turns.Standing;
import java.time.Duration;

/** Puts together the {@link Situation} of a Set that has two cities. Only the Set's writer thread uses it. */
final class Lookout {
    private static final Duration SAMPLE_EVERY = Duration.ofMillis(500);

    /** When all cities start together, the home's nodes may be a little later. */
    private static final Duration GRACE_AT_START = Duration.ofSeconds(3);

    private final Sites sites;
    private Moment lastBusy = Moment.now().minus(GRACE_AT_START.negated());
    private Moment sampled = Moment.longAgo();
    private long latestSample;
    private long earlierSample;

    Lookout(Sites sites) {
        this.sites = sites;
    }

    Situation look(SetSpec spec, String peer) {
        Watch<Standings> watch = sites.other(peer).watch;
        Standing own = sites.ownCopy(spec.name()).standing();
        Standing theirs = watch.current().map(all -> all.of(spec.name())).orElse(null);
        if (own.node() != null || (theirs != null && theirs.node() != null)) {
            lastBusy = Moment.now();
        }
        boolean comparable =
                theirs != null && theirs.copy().generation() == own.copy().generation();
        return new Situation(
                spec,
                sites.city,
                own,
                watch.contact(),
                theirs,
                sites.stagingLink(peer, spec.name()).connection().keepsFailing(),
                sites.witnessContact(),
                sites.verdict(spec.name()).orElse(null),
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
            sampled = comparable ? Moment.now() : Moment.longAgo();
        } else if (sampled.isOlderThan(SAMPLE_EVERY)) {
            earlierSample = latestSample;
            latestSample = seq;
            sampled = Moment.now();
        }
        return Math.min(earlierSample, seq);
    }
}
