package dev.twinbook.replication.cities;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.Lease;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.replication.cities.postgres.PostgresCopy;
import dev.twinbook.replication.cities.postgres.PostgresWitness;
import dev.twinbook.replication.cities.postgres.Standings;
import dev.twinbook.replication.cities.protocol.Members;
import dev.twinbook.replication.cities.protocol.Verdict;
import dev.twinbook.replication.cities.turns.Contact;
import dev.twinbook.replication.cities.turns.Standing;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every database of the deployment, as one node sees it. */
final class Sites implements AutoCloseable {
    private static final Duration CITY_PAUSE = Duration.ofMillis(100);
    private static final Duration WITNESS_PAUSE = Duration.ofMillis(250);
    private static final Contact NO_WITNESS = new Contact(Contact.Kind.SILENT, Duration.ZERO);

    final String city;
    final String node;
    final Database database;

    /** By city, this one first. */
    final Map<String, Watch<Standings>> watches = new LinkedHashMap<>();

    private final Map<String, FarSite<Standings>> others = new HashMap<>();
    private final @Nullable FarSite<Map<String, Verdict>> witness;
    private final List<FarSite<?>> far = new ArrayList<>();
    private final Loop watchdog =
            new Loop("watchdog", Duration.ofMillis(100), () -> far.forEach(FarSite::cutStuckCalls));

    Sites(Topology topology, Database database) {
        this.city = topology.city();
        this.node = topology.node();
        this.database = database;
        watches.put(city, new Watch<>(city, CITY_PAUSE, () -> Standings.read(database)));
        topology.others().forEach((name, settings) -> {
            FarSite<Standings> site = new FarSite<>(name, settings, CITY_PAUSE, Standings::read);
            others.put(name, site);
            watches.put(name, site.watch);
            far.add(site);
        });
        PostgresSettings settings = topology.witness();
        witness =
                settings == null ? null : new FarSite<>("witness", settings, WITNESS_PAUSE, PostgresWitness::verdicts);
        if (witness != null) {
            far.add(witness);
        }
        if (!far.isEmpty()) {
            watchdog.start();
        }
    }

    boolean hasOtherCities() {
        return !others.isEmpty();
    }

    FarSite<Standings> other(String name) {
        FarSite<Standings> site = others.get(name);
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

    /** The connection on which a Set's batches are staged. */
    FarSite.Link stagingLink(String peer, String set) {
        return other(peer).link("stage " + set);
    }

    Members members(String set, String peer) {
        return new Members(
                city,
                ownCopy(set),
                new PostgresCopy(stagingLink(peer, set).database(), set, city),
                new PostgresWitness(witness == null ? null : witness.watched(), set));
    }

    Lease lease(String job) {
        return new Lease(database, job, node, InstantSource.system());
    }

    /** A Set's standing in each city that answers, this one included. */
    Map<String, Standing> standings(String set) {
        Map<String, Standing> standings = new LinkedHashMap<>();
        watches.forEach((name, watch) -> watch.current().ifPresent(all -> standings.put(name, all.of(set))));
        return standings;
    }

    Contact witnessContact() {
        return witness == null ? NO_WITNESS : witness.watch.contact();
    }

    Optional<Verdict> verdict(String set) {
        return witness == null ? Optional.empty() : witness.watch.current().map(verdicts -> verdicts.get(set));
    }

    long newestGeneration(String set) {
        long newest = verdict(set).map(Verdict::generation).orElse(1L);
        for (Standing standing : standings(set).values()) {
            newest = Math.max(newest, standing.copy().generation());
        }
        return newest;
    }

    @Override
    public void close() {
        watchdog.stop();
        watches.values().forEach(Watch::close);
        far.forEach(FarSite::close);
    }
}
