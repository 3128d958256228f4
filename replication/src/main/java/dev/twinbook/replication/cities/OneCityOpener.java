package dev.twinbook.replication.cities;

import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.election.Reachability;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.election.WaitReasons;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.postgres.ReplicaStatuses;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Opens the log of a Set that has no backup, once it is sure that a promoted or restored database lacks nothing. */
final class OneCityOpener {
    /** Long enough for every running node to compare its state with the database. */
    private static final Duration WAIT_FOR_DAMAGE_REPORTS = Duration.ofMillis(1500);

    private final Sites sites;
    private final String set;
    private final PostgresCopy copy;

    private final ToLongFunction<String> lastPublishedSeq;
    private @Nullable MonotonicTime suspectSince;

    OneCityOpener(Sites sites, String set, ToLongFunction<String> lastPublishedSeq) {
        this.sites = sites;
        this.set = set;
        this.lastPublishedSeq = lastPublishedSeq;
        copy = sites.ownCopy(set);
    }

    OneCitySession open() {
        ReplicaStatus own = copy.replicaStatus();
        if (own.copy().isBlank()) {
            requireNew();
        } else if (own.copy().suspect()) {
            readmit(own);
        }
        suspectSince = null;
        OneCitySession session =
                OneCitySession.open(set, new PostgresLog(sites.database), sites.lease(ReplicaStatuses.leaseOf(set)));
        try {
            copy.heartbeats().writing(session.head().epoch(), CommitMode.SINGLE);
            return session;
        } catch (UnavailableException e) {
            session.close();
            throw e;
        }
    }

    private void requireNew() {
        sites.pollers.forEach((city, poller) -> {
            if (city.equals(sites.city)) {
                return;
            }
            if (poller.contact().kind() == Reachability.Kind.UNTRIED) {
                throw new UnavailableException("it is looking for " + city);
            }
            if (poller.current().filter(all -> all.of(set).copy().seq() > 0).isPresent()) {
                throw lacks("this city has lost its log, of which " + city + " has a copy");
            }
        });
    }

    private void readmit(ReplicaStatus own) {
        if (suspectSince == null) {
            suspectSince = MonotonicTime.now();
        }
        if (own.damageReported()) {
            throw lacks("the database was promoted or restored, and lacks events that a node has seen");
        }
        if (!suspectSince.isOlderThan(WAIT_FOR_DAMAGE_REPORTS)) {
            throw new UnavailableException("the database was promoted or restored, and is being checked");
        }
        long furthest = lastPublishedSeq.applyAsLong(set);
        for (ReplicaStatus elsewhere : sites.statusByCity(set).values()) {
            furthest = Math.max(furthest, elsewhere.copy().seq());
        }
        if (furthest > own.copy().seq()) {
            throw lacks("the database was promoted or restored, and ends at seq "
                    + own.copy().seq() + " where Kafka or another city has reached " + furthest);
        }
        copy.trustSingle(own.copy());
    }

    private UnavailableException lacks(String fact) {
        return new UnavailableException(fact + ". Bring back the newest database, or go on without it: "
                + WaitReasons.acceptLoss(set, sites.city));
    }
}
