package dev.twinbook.replication.cities;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.failover.SetAside;
import dev.twinbook.replication.nodes.NodePreference;
import dev.twinbook.replication.nodes.NodeRegistry;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.runtime.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One node's part in keeping every Set's log in every city, and in deciding which city writes it. */
public final class Cities implements AutoCloseable {
    private final Sites sites;
    private final Function<String, SetSpec> specs;
    private final ToLongFunction<String> lastPublishedSeq;
    private final MeterRegistry meters;
    private final Optional<WriterNode> self;
    private final Map<String, SetLog> logs = new ConcurrentHashMap<>();

    /**
     * @param database this city's, with the log installed
     * @param specs where a Set lives; it must be quick
     * @param lastPublishedSeq how far a Set has come in this city's Kafka; asked only of a promoted database
     */
    public Cities(
            Topology topology,
            Database database,
            Function<String, SetSpec> specs,
            ToLongFunction<String> lastPublishedSeq,
            MeterRegistry meters) {
        this.specs = specs;
        this.lastPublishedSeq = lastPublishedSeq;
        this.meters = meters;
        sites = new Sites(topology, database);
        self = Optional.of(new WriterNode(topology.city(), topology.node()));
    }

    /** For the Set's one writer on this node. From the first call on, this city copies the Set. */
    public EventLog logOf(String set, NodePreference preference) {
        return logs.computeIfAbsent(set, name -> start(name, preference));
    }

    private SetLog start(String set, NodePreference preference) {
        SetLog log = new SetLog(sites, set, () -> specs.apply(set), preference, lastPublishedSeq);
        for (String city : sites.pollers.keySet()) {
            Gauge.builder("twinbook.copy.lag", () -> new SetStatusBuilder(sites, specs.apply(set), log).lagEvents(city))
                    .description("Events that a city's copy of the log lacks")
                    .tags("set", set, "city", city)
                    .register(meters);
        }
        Gauge.builder(
                        "twinbook.set.paired",
                        () -> SetStatusBuilder.writing(sites, set)
                                        .filter(city -> city.getValue().mode() == CommitMode.PAIRED)
                                        .isPresent()
                                ? 1
                                : 0)
                .description("1 while each payment is in two cities before its reply")
                .tag("set", set)
                .register(meters);
        Gauge.builder(
                        "twinbook.set.sync",
                        () -> specs.apply(set).backup() == null
                                        || specs.apply(set).async()
                                ? 0
                                : 1)
                .description("1 for a Set that is paired when all is well")
                .tag("set", set)
                .register(meters);
        return log;
    }

    /** It never waits, and is up to a round trip and a tenth of a second old. Empty while nobody is known to write. */
    public Optional<WriterNode> writerOf(String set) {
        SetLog log = logs.get(set);
        return log != null && log.isWriting()
                ? self
                : SetStatusBuilder.writing(sites, set).map(SetStatusBuilder::writer);
    }

    /** The seq up to which no failover takes events back, so that the world outside may act on them. It never waits. */
    public long safeSeq(String set) {
        SetSpec spec = specs.apply(set);
        if (!spec.async()) {
            return Long.MAX_VALUE;
        }
        Map<String, ReplicaStatus> statusByCity = sites.statusByCity(set);
        long generation = sites.newestGeneration(set);
        return Stream.of(spec.home(), spec.backup())
                .map(statusByCity::get)
                .mapToLong(held ->
                        held == null || held.copy().suspect() || held.copy().generation() != generation
                                ? 0
                                : held.copy().seq())
                .min()
                .orElse(0);
    }

    /** It never waits. */
    public List<SetStatus> statuses() {
        return progress().map(SetStatusBuilder::status).toList();
    }

    /** It may ask a database how old a missing event is. */
    public List<CopyStatus> copies() {
        return progress().flatMap(progress -> progress.copies().stream()).toList();
    }

    /**
     * It asks each database that answers.
     *
     * @param configuredNodes gives a city's nodes that should be running
     */
    public List<CityStatus> cityStatuses(Function<String, List<String>> configuredNodes) {
        return sites.pollers.keySet().stream()
                .sorted()
                .map(city -> sites.ask(city, NodeRegistry::presencesIn)
                        .map(seen -> CityStatus.of(city, configuredNodes.apply(city), seen))
                        .orElse(CityStatus.unreachable(city)))
                .toList();
    }

    /** What each city that answers has set aside of its own Sets, this city first. */
    public Map<String, List<SetAside.Count>> setAside() {
        Map<String, List<SetAside.Count>> byCity = new LinkedHashMap<>();
        for (String city : sites.pollers.keySet()) {
            sites.ask(city, database -> new SetAside(database).counts())
                    .ifPresent(counts -> byCity.put(
                            city,
                            counts.stream()
                                    .filter(count -> logs.containsKey(count.set())
                                            && Placement.isMember(specs.apply(count.set()), city))
                                    .toList()));
        }
        return byCity;
    }

    public boolean witnessAnswers() {
        return sites.witnessReachability().isHeard();
    }

    private Stream<SetStatusBuilder> progress() {
        return new TreeMap<>(logs)
                .entrySet().stream().map(log -> new SetStatusBuilder(sites, specs.apply(log.getKey()), log.getValue()));
    }

    /** The writers must have been closed. */
    @Override
    public void close() {
        logs.values().forEach(SetLog::close);
        sites.close();
    }
}
