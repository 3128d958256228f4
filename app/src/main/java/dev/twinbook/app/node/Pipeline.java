package dev.twinbook.app.node;

import dev.twinbook.audit.Audits;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.replication.freshness.LagMonitor;
import dev.twinbook.replication.kafka.Topics;
import dev.twinbook.replication.projection.Projections;
import dev.twinbook.replication.relay.Relay;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.SchemaRegistry;

/** Wires the way from the log to Kafka, and from there to Redis and the SQL read tables. */
final class Pipeline {
    private Pipeline() {}

    static void start(Site site, Ledger ledger, SchemaRegistry registry, Audits audits) {
        String node = site.self().name();
        Relay relay = new Relay(
                site.postgres(),
                site.kafka(),
                ledger.sets(),
                node,
                () -> registry.register(SchemaRegistry.subjectOf(Topics.EVENTS), Schemas.EVENT),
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
                site.meters());
        projections.losses().listen(audits::note);
        audits.goSlowlyWhile(projections::areCatchingUp);
        site.parts().report("projections", site.parts().own(projections)::status);
    }

    static BackPressure startBackPressure(Site site) {
        LagMonitor lags = site.parts().own(new LagMonitor(site.postgres(), site.redis(), site.meters()));
        site.parts().report("freshness", lags::statuses);
        return site.parts().own(new BackPressure(lags::bulkRate, BackPressure.DEFAULT_MAX_DELAY, site.meters()));
    }
}
