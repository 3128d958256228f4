package dev.twinbook.replication.cities;

import static java.util.Objects.requireNonNull;

import dev.twinbook.replication.election.Reachability;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.postgres.PostgresWitness;
import dev.twinbook.replication.postgres.ReplicaStatuses;
import dev.twinbook.replication.protocol.SetSites;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.LeaseGroup;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every database of the deployment, as one node sees it. */
final class Sites implements AutoCloseable {
    private static final Duration CITY_PAUSE = Duration.ofMillis(100);
    private static final Duration WITNESS_PAUSE = Duration.ofMillis(250);
    private static final Reachability NO_WITNESS = new Reachability(Reachability.Kind.SILENT, Duration.ZERO);

    final String city;
    final String node;
    final Database database;

    /** By city, this one first. */
    final Map<String, SitePoller<ReplicaStatuses>> pollers = new LinkedHashMap<>();

    private final LeaseGroup leases;
    private final Map<String, RemoteSite<ReplicaStatuses>> others = new HashMap<>();
    private final @Nullable RemoteSite<Map<String, WitnessRecord>> witness;
    private final List<RemoteSite<?>> remote = new ArrayList<>();
    private final Loop watchdog =
            new Loop("watchdog", Duration.ofMillis(100), () -> remote.forEach(RemoteSite::cutStuckCalls));

    Sites(Topology topology, Database database) {
        this.city = topology.city();
        this.node = topology.node();
        this.database = database;
        leases = new LeaseGroup(database, node, InstantSource.system());
        pollers.put(city, new SitePoller<>(city, CITY_PAUSE, () -> ReplicaStatuses.read(database)));
        topology.others().forEach((name, settings) -> {
            RemoteSite<ReplicaStatuses> site = new RemoteSite<>(name, settings, CITY_PAUSE, ReplicaStatuses::read);
            others.put(name, site);
            pollers.put(name, site.poller);
            remote.add(site);
        });
        PostgresSettings settings = topology.witness();
        witness = settings == null
                ? null
                : new RemoteSite<>("witness", settings, WITNESS_PAUSE, PostgresWitness::records);
        if (witness != null) {
            remote.add(witness);
        }
        if (!remote.isEmpty()) {
            watchdog.start();
        }
    }

    boolean hasOtherCities() {
        return !others.isEmpty();
    }

    RemoteSite<ReplicaStatuses> other(String name) {
        RemoteSite<ReplicaStatuses> site = others.get(name);
        if (site == null) {
            throw new UnavailableException("its city " + name + " is missing from this node's configuration");
        }
        return site;
    }

    PostgresCopy ownCopy(String set) {
        return new PostgresCopy(database, set, city);
    }

    PostgresCopy copyIn(String other, String set, String purpose) {
        return new PostgresCopy(other(other).link(purpose + " " + set).database(), set, city);
    }

    /** For a short question about a city. Empty if its database does not answer. */
    <T> Optional<T> ask(String name, Function<Database, T> question) {
        if (!requireNonNull(pollers.get(name)).contact().isHeard()) {
            return Optional.empty();
        }
        try {
            return Optional.of(question.apply(
                    name.equals(city) ? database : other(name).link("status").database()));
        } catch (UnavailableException justNow) {
            return Optional.empty();
        }
    }

    /** The connection on which a Set's batches are staged. */
    RemoteSite.Link stagingLink(String peer, String set) {
        return other(peer).link("stage " + set);
    }

    SetSites sites(String set, String peer) {
        return new SetSites(
                city,
                ownCopy(set),
                new PostgresCopy(stagingLink(peer, set).database(), set, city),
                new PostgresWitness(witness == null ? null : witness.pollingDatabase(), set));
    }

    Lease lease(String job) {
        return leases.lease(job);
    }

    /** A Set's status in each city that answers, this one included. */
    Map<String, ReplicaStatus> statusByCity(String set) {
        Map<String, ReplicaStatus> statusByCity = new LinkedHashMap<>();
        pollers.forEach((name, poller) -> poller.current().ifPresent(all -> statusByCity.put(name, all.of(set))));
        return statusByCity;
    }

    Reachability witnessReachability() {
        return witness == null ? NO_WITNESS : witness.poller.contact();
    }

    Optional<WitnessRecord> witnessRecord(String set) {
        return witness == null ? Optional.empty() : witness.poller.current().map(records -> records.get(set));
    }

    long newestGeneration(String set) {
        long newest = witnessRecord(set).map(WitnessRecord::generation).orElse(1L);
        for (ReplicaStatus replicaStatus : statusByCity(set).values()) {
            newest = Math.max(newest, replicaStatus.copy().generation());
        }
        return newest;
    }

    @Override
    public void close() {
        watchdog.stop();
        pollers.values().forEach(SitePoller::close);
        remote.forEach(RemoteSite::close);
    }
}
