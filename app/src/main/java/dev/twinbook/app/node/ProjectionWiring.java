package dev.twinbook.app.node;

import dev.twinbook.audit.Audits;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.projections.freshness.LagMonitor;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.relay.Relay;
import dev.twinbook.projections.stream.Projections;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.SchemaRegistry;

/** Wires the way from the log to Kafka, and from there to Redis and the SQL read tables. */
final class ProjectionWiring {
    private ProjectionWiring() {}

    static void start(NodeContext site, LedgerWiring ledger, SchemaRegistry registry, Audits audits) {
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

    static BackPressure startBackPressure(NodeContext site) {
        LagMonitor lags = site.parts().own(new LagMonitor(site.postgres(), site.redis(), site.meters()));
        site.parts().report("freshness", lags::statuses);
        return site.parts().own(new BackPressure(lags::bulkRate, BackPressure.DEFAULT_MAX_DELAY, site.meters()));
    }
}
