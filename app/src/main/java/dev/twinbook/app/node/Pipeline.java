package dev.twinbook.app.node;

import com.sun.management.OperatingSystemMXBean;
import dev.twinbook.audit.Audits;
import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.replication.kafka.Topics;
import dev.twinbook.replication.projection.Projections;
import dev.twinbook.replication.projection.Rush;
import dev.twinbook.replication.relay.Relay;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.SchemaRegistry;
import io.micrometer.core.instrument.Gauge;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.Supplier;

/** Wires the way from the log to Kafka, and from there to Redis and the SQL read tables. */
final class Pipeline {
    private Pipeline() {}

    static void start(Site site, Ledger ledger, SchemaRegistry registry, Audits audits, Rush rush) {
        String node = site.self().name();
        Relay relay = new Relay(
                site.postgres(),
                site.kafka(),
                ledger.sets(),
                node,
                () -> registry.register(SchemaRegistry.subjectOf(Topics.EVENTS), Schemas.EVENT),
                rush,
                site.meters());
        relay.losses().listen(audits::note);
        site.parts().report("relay", site.parts().own(relay)::status);
        Projections projections = new Projections(
                site.postgres(),
                site.kafka(),
                site.redis(),
                ledger.sets(),
                node,
                site.self().state().resolve("streams"),
                rush,
                site.meters());
        projections.losses().listen(audits::note);
        audits.goSlowlyWhile(projections::areCatchingUp);
        site.parts().report("projections", site.parts().own(projections)::status);
    }

    static Rush watchForRush(Site site, Ledger ledger) {
        Rush rush = new Rush();
        OperatingSystemMXBean machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Supplier<Duration> tick = () -> {
            rush.observe(
                    ledger.writers().work(),
                    machine.getCpuLoad(),
                    ledger.protection().switches.isStrained());
            return Rush.TICK;
        };
        site.parts().own(new Loop("rush-watch", tick, () -> {})).start();
        Gauge.builder("twinbook.rush", () -> rush.getAsBoolean() ? 1 : 0)
                .description("1 while the relay and the projections wait for payments")
                .register(site.meters());
        return rush;
    }
}
