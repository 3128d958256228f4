package dev.twinbook.app.node;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.relay.EventsTopic;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.replication.cities.Cities;
import dev.twinbook.replication.cities.SetStatus;
import dev.twinbook.replication.cities.Topology;
import dev.twinbook.replication.cities.WriterNode;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the cities, and brings the configured Sets and the stored ones together. What is stored counts. */
final class PlacementWiring {
    private static final Logger LOG = LoggerFactory.getLogger(PlacementWiring.class);
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration FOR_WRITERS = Duration.ofSeconds(5);
    private static final Duration STORE_EVERY = Duration.ofSeconds(1);
    private static final Duration POLL_WRITER_EVERY = Duration.ofMillis(250);

    /** A first start waits for the other city's first start, which an operator may not have made yet. */
    private static final Duration FOR_FIRST_START = Duration.ofMinutes(10);

    private final NodeContext site;
    private final SetDirectory sets;
    private final List<SetSpec> configured;

    PlacementWiring(NodeContext site, SetDirectory sets) {
        this.site = site;
        this.sets = sets;
        configured = site.deployment().setSpecs();
    }

    Cities startCities(Database database) {
        Topology topology = site.topology();
        Cities cities = site.parts()
                .own(new Cities(
                        topology, database, this::specOf, set -> lastPublishedSeq(set, database), site.meters()));
        site.parts().report("sets", cities::statuses);
        site.parts().report("cities", () -> cities.cityStatuses(this::configuredNodes));
        if (!topology.others().isEmpty()) {
            site.repeat("control-writer-poll", POLL_WRITER_EVERY, () -> sets.compareWithWriter(controlSeq(cities)));
            site.parts().report("copies", cities::copies);
            site.parts()
                    .report(
                            "witness",
                            () -> topology.witness() == null ? "none" : cities.witnessAnswers() ? "ok" : "unreachable");
        }
        return cities;
    }

    private List<String> configuredNodes(String city) {
        return site.deployment().city(city).nodes().stream()
                .map(NodeConfig::name)
                .toList();
    }

    private static Optional<Long> controlSeq(Cities cities) {
        return cities.statuses().stream()
                .filter(status -> status.set().equals(Names.CONTROL_SET) && status.writer() != null)
                .map(SetStatus::seq)
                .findFirst();
    }

    private SetSpec specOf(String set) {
        return sets.find(set).orElseGet(() -> {
            if (!set.equals(Names.CONTROL_SET)) {
                throw new UnavailableException("the Set " + set + " is not in this city's copy of the control Set");
            }
            return configured.get(0).forControl();
        });
    }

    private long lastPublishedSeq(String set, Database database) {
        KafkaSettings kafka = site.kafka();
        if (kafka == null || !sets.has(set)) {
            return 0;
        }
        try (EventsTopic topic = new EventsTopic(kafka)) {
            Checkpoint last = topic.lastEvent(set, sets.partitionOf(set));
            return last.generation() < new PostgresLog(database).head(set).generation() ? 0 : last.seq();
        }
    }

    /** Stores the configured units and Sets that are new, now or once the control Set has a writer. */
    void store(ControlWriter control, Cities cities, NodeUnits units) {
        MonotonicTime started = MonotonicTime.now();
        while (!tryToStore(control, cities, units)) {
            boolean first = sets.all().isEmpty();
            if (started.isOlderThan(first ? FOR_FIRST_START : FOR_WRITERS)) {
                if (first) {
                    throw Failure.unreachable("the control Set did not open: "
                            + cities.statuses().get(0).waiting());
                }
                LOG.warn("the control Set has no writer, so new assets and Sets in the configuration wait for one");
                break;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        units.requireNoConflict();
        configured.forEach(this::warnIfStoredOtherwise);
        // It goes on after a success too, since an accepted loss can take the control Set's last changes back.
        site.repeat("store-configuration", STORE_EVERY, () -> tryToStore(control, cities, units));
    }

    /** @return whether nothing is left to store; another node may do it first */
    private boolean tryToStore(ControlWriter control, Cities cities, NodeUnits units) {
        boolean first = sets.all().isEmpty();
        BooleanSupplier stored = () -> units.areStored() && sets.covers(configured);
        try {
            if (!stored.getAsBoolean()
                    && cities.writerOf(Names.CONTROL_SET)
                            .filter(writer -> !first || writer.city().equals(site.city()))
                            .isPresent()) {
                // The units go first, so that no Set's writer starts without them.
                units.store(control, site.system());
                units.requireNoConflict();
                sets.add(control, site.system(), configured);
            }
        } catch (UnavailableException e) {
            LOG.info("the configuration is not stored yet: {}", e.getMessage());
        }
        return stored.getAsBoolean();
    }

    private void warnIfStoredOtherwise(SetSpec wanted) {
        sets.find(wanted.name())
                .filter(stored -> !stored.equals(wanted))
                .ifPresent(stored -> LOG.warn(
                        "the configuration has {}, but it stays as it was created: {}. Move a Set with twinbook failover",
                        wanted,
                        stored));
    }

    /** A node serves all the same if some Set has to wait. */
    void awaitWriters(Cities cities, LocalWriters writers) {
        Optional<WriterNode> self =
                Optional.of(new WriterNode(site.city(), site.self().name()));
        Predicate<String> served = set -> {
            Optional<WriterNode> writer = cities.writerOf(set);
            return writer.equals(self) ? writers.of(set).status().waiting() == null : writer.isPresent();
        };
        Waiting.until(FOR_WRITERS, () -> sets.all().stream().map(SetSpec::name).allMatch(served));
    }
}
