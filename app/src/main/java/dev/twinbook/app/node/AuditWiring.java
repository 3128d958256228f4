package dev.twinbook.app.node;

import dev.twinbook.admin.jobs.AuditApi;
import dev.twinbook.admin.jobs.MonthsApi;
import dev.twinbook.admin.jobs.ReplayApi;
import dev.twinbook.audit.Audits;
import dev.twinbook.audit.continuous.ContinuousAudit;
import dev.twinbook.audit.continuous.FindingFollowUp;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.gateway.protection.Switches;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.SchemaRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Wires the audits and repairs. */
final class AuditWiring {
    private static final Duration MAX_STATEMENT = Duration.ofMinutes(10);
    private static final Duration OTHER_CITY_TIMEOUT = Duration.ofSeconds(10);
    private static final int CONNECTIONS = 12;

    private AuditWiring() {}

    static Audits start(NodeContext site, LedgerWiring ledger, SchemaRegistry registry) {
        Database database = site.queryDatabase("audit", CONNECTIONS, MAX_STATEMENT);
        Map<String, Database> otherCities = site.otherCities("audit", 2, OTHER_CITY_TIMEOUT);
        AuditSite audited = new AuditSite(
                site.city(),
                site.self().name(),
                database,
                new PostgresLog(database),
                otherCities,
                ledger.sets(),
                ledger.writers(),
                site.redis(),
                site.kafka(),
                () -> registry.register(SchemaRegistry.subjectOf(Topics.EVENTS), Schemas.EVENT),
                site.self().state().resolve("audit"));
        boolean continuous = site.deployment().audit().continuous();
        LongSupplier requests = () -> Stream.of("payments", "admin")
                .flatMap(port -> HttpPort.requestTimers(port, site.meters()).stream())
                .mapToLong(Timer::count)
                .sum();
        Audits audits = site.parts()
                .own(new Audits(audited, continuous ? ContinuousAudit.Timing.DEFAULTS : null, requests, site.meters()));
        audits.restWhile(() -> ledger.protection().switches.isOff(Switches.Feature.AUDIT));
        site.parts().own(audits.followUp(FindingFollowUp.Pace.DEFAULT, ledger.protection().switches::isStrained));
        site.parts().adminApis.add(new AuditApi(audits));
        site.parts().adminApis.add(new ReplayApi(audited));
        site.parts().adminApis.add(new MonthsApi(audits));
        site.parts().report("audits", audits::statuses);
        return audits;
    }
}
