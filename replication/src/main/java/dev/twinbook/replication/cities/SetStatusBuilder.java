package dev.twinbook.replication.cities;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.postgres.ReplicaStatuses;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.EnumNames;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Works out one Set's status from what the pollers have read. */
final class SetStatusBuilder {
    private final Sites sites;
    private final SetSpec spec;
    private final SetLog log;
    private final Map<String, ReplicaStatus> lastKnown = new LinkedHashMap<>();
    private final ReplicaState furthest;

    SetStatusBuilder(Sites sites, SetSpec spec, SetLog log) {
        this.sites = sites;
        this.spec = spec;
        this.log = log;
        ReplicaState unknown = ReplicaState.missing("", Set.of());
        sites.pollers.forEach((city, poller) -> lastKnown.put(
                city, poller.lastKnown().map(all -> all.of(spec.name())).orElse(ReplicaStatus.missing(unknown))));
        furthest = lastKnown.values().stream()
                .map(ReplicaStatus::copy)
                .max(Comparator.comparingLong(ReplicaState::generation).thenComparingLong(ReplicaState::seq))
                .orElse(unknown);
    }

    /** The city that writes the Set. If two claim to, it is the one with the later epoch. */
    static Optional<Map.Entry<String, ReplicaStatus>> writing(Sites sites, String set) {
        return sites.statusByCity(set).entrySet().stream()
                .filter(city -> city.getValue().isWrittenIn(city.getKey()))
                .max(Comparator.<Map.Entry<String, ReplicaStatus>>comparingLong(
                                city -> city.getValue().copy().generation())
                        .thenComparingLong(city -> city.getValue().copy().epoch()));
    }

    static WriterNode writer(Map.Entry<String, ReplicaStatus> writing) {
        return new WriterNode(
                writing.getKey(), requireNonNull(writing.getValue().node()));
    }

    SetStatus status() {
        Optional<Map.Entry<String, ReplicaStatus>> writing = writing(sites, spec.name());
        ReplicaState copy = writing.map(city -> city.getValue().copy()).orElse(furthest);
        return new SetStatus(
                spec.name(),
                lastKnown.values().stream()
                        .map(ReplicaStatus::move)
                        .reduce(OperatorMove.NONE, OperatorMove::orLater)
                        .home(spec),
                OperatorMove.pendingIn(lastKnown.values()).orElse(null),
                writing.map(SetStatusBuilder::writer).orElse(null),
                writing.map(city -> city.getValue().mode()).map(EnumNames::of).orElse("waiting"),
                Epochs.counter(copy.epoch()),
                copy.generation(),
                copy.seq(),
                writing.isPresent() ? null : requireNonNullElse(log.waiting(), "its writer is starting again"));
    }

    List<CopyStatus> copies() {
        return lastKnown.keySet().stream().map(this::copy).toList();
    }

    CopyStatus copy(String city) {
        ReplicaState copy = requireNonNull(lastKnown.get(city)).copy();
        SitePoller<ReplicaStatuses> poller = requireNonNull(sites.pollers.get(city));
        long lag = lagEvents(city);
        String problem = poller.problem() == null && city.equals(sites.city) ? log.copyProblem() : poller.problem();
        return new CopyStatus(
                spec.name(),
                city,
                state(poller, copy),
                copy.seq(),
                lag,
                lag == 0 ? 0 : secondsSince(copy.seq() + 1),
                problem);
    }

    private String state(SitePoller<ReplicaStatuses> poller, ReplicaState copy) {
        if (!poller.contact().isHeard()) {
            return "unreachable";
        }
        if (copy.suspect()) {
            return copy.isBlank() ? "missing" : "suspect";
        }
        return copy.generation() < furthest.generation() ? "outdated" : "ok";
    }

    /** From the nearest city that has the event; 0 if none that answers does. */
    private double secondsSince(long seq) {
        for (Map.Entry<String, ReplicaStatus> city :
                sites.statusByCity(spec.name()).entrySet()) {
            if (city.getValue().copy().seq() >= seq) {
                boolean here = city.getKey().equals(sites.city);
                PostgresCopy copy =
                        here ? sites.ownCopy(spec.name()) : sites.copyIn(city.getKey(), spec.name(), "background");
                try {
                    return copy.timeAt(seq)
                            .map(time -> Math.max(
                                            0,
                                            Duration.between(time, LedgerClock.now())
                                                    .toMillis())
                                    / 1000.0)
                            .orElse(0.0);
                } catch (UnavailableException e) {
                    LoggerFactory.getLogger(SetStatusBuilder.class)
                            .debug("{} cannot tell a copy's lag", city.getKey(), e);
                }
            }
        }
        return 0;
    }

    long lagEvents(String city) {
        return Math.max(
                0, furthest.seq() - requireNonNull(lastKnown.get(city)).copy().seq());
    }
}
