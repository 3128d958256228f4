package dev.twinbook.app.node;

import dev.twinbook.audit.Audits;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.projections.freshness.LagMonitor;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.CacheSweeper;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.relay.Relay;
import dev.twinbook.projections.relay.ReplicationSlot;
import dev.twinbook.projections.stream.Projections;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.SchemaRegistry;
import java.time.Duration;

/** Wires the way from the log to Redis and the SQL read tables. It leads through Kafka, if the city has one. */
final class ProjectionWiring {
    /** A node that still has Kafka in its configuration may leave its slot behind at any time. */
    private static final Duration DROP_SLOT_EVERY = Duration.ofSeconds(30);

    private ProjectionWiring() {}

    static void start(NodeContext site, LedgerWiring ledger, SchemaRegistry registry, Audits audits) {
        String node = site.self().name();
        KafkaSettings kafka = site.kafka();
        if (kafka == null) {
            ReplicationSlot slot = new ReplicationSlot(site.database("slot", 1));
            site.repeat("unused-slot", DROP_SLOT_EVERY, slot::dropIfUnused);
        } else {
            Relay relay = new Relay(
                    site.postgres(),
                    kafka,
                    ledger.sets(),
                    node,
                    () -> registry.register(SchemaRegistry.subjectOf(Topics.EVENTS), Schemas.EVENT),
                    site.meters());
            relay.losses().listen(audits::note);
            relay.follow(ledger.writers()::statuses);
            site.parts().report("relay", site.parts().own(relay)::status);
        }
        Projections projections = new Projections(
                site.postgres(),
                kafka,
                site.redis(),
                ledger.sets(),
                node,
                site.self().state().resolve("streams"),
                site.meters());
        projections.losses().listen(audits::note);
        audits.goSlowlyWhile(projections::areCatchingUp);
        site.parts().report("projections", site.parts().own(projections)::status);
        RedisSettings redis = site.redis();
        if (redis != null && redis.retention().idleTimeout() != null) {
            site.parts().own(new CacheSweeper(redis));
        }
    }

    static BackPressure startBackPressure(NodeContext site) {
        LagMonitor lags = site.parts().own(new LagMonitor(site.postgres(), site.redis(), site.meters()));
        site.parts().report("freshness", lags::statuses);
        return site.parts().own(new BackPressure(lags::bulkRate, BackPressure.DEFAULT_MAX_DELAY, site.meters()));
    }
}
