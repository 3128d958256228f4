package dev.twinbook.app.node;

import static java.util.Objects.requireNonNull;

import dev.twinbook.admin.api.DescriptionApi;
import dev.twinbook.admin.api.SetsApi;
import dev.twinbook.admin.console.TrafficApi;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.config.SetConfig;
import dev.twinbook.audit.Audits;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.api.MetricsApi;
import dev.twinbook.gateway.api.StatusApi;
import dev.twinbook.gateway.protection.Admission;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.registry.SchemaRegistry;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running process of a city. Each feature is wired by a class of this package; this one gives their order. */
public final class Node implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);

    private final NodeParts parts = new NodeParts();
    private @Nullable LedgerWiring started;

    private Node() {}

    /** Returns once both ports listen. Only PostgreSQL has to be up. */
    public static Node start(Deployment deployment, String city, NodeConfig self) {
        Node node = new Node();
        try {
            node.wire(new NodeContext(deployment, city, self, node.startMetrics(), node.parts));
            return node;
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    private void wire(NodeContext site) {
        parts.report("city", site::city);
        parts.report("node", site.self()::name);
        parts.report("time", LedgerClock::nowInMillis);
        parts.report("admin", () -> site.deployment().url(site.self().admin()));
        Gauge.builder("twinbook.postgres.connections.limit", () -> Database.connectionLimit(site.postgres()))
                .register(site.meters());
        LedgerWiring ledger = LedgerWiring.start(site);
        started = ledger;
        ReadWiring.start(site, ledger);
        BankWiring.serve(site, ledger.books());
        SchemaRegistry registry = RegistryWiring.start(site, ledger);
        Audits audits = AuditWiring.start(site, ledger, registry);
        ApprovalWiring.serveRestores(site, ledger, audits.site());
        ProjectionWiring.start(site, ledger, registry, audits);
        BackupWiring.start(site, ledger, audits);
        BackPressure backPressure = ProjectionWiring.startBackPressure(site);
        IntakeWiring.start(site, ledger, registry, backPressure);
        ServerWatch.start(site);
        NotificationWiring.serve(site, ledger);
        ConsoleWiring.serve(site, ledger, audits, RiskWiring.start(site, ledger));
        FinanceWiring.start(site, ledger, audits);
        Tokens tokens = AccessWiring.startTokens(site, ledger);
        Admission admission = ledger.protection().start(ledger, backPressure);
        List<String> cities = List.copyOf(site.deployment().cities().keySet());
        parts.onBothPorts(new SetsApi(
                ledger.books(),
                ledger.control(),
                cities,
                set -> new SetConfig(set.name(), set.home(), set.backup(), set.async())));
        ActivityWiring.start(site, ledger);
        parts.onBothPorts(new StatusApi(parts::status));
        parts.onBothPorts(new DescriptionApi(file -> Node.class.getResourceAsStream("/api/" + file)));
        parts.paymentApis.add(admission.forPayments(ledger.protection().switches));
        parts.adminApis.add(admission.forAdmin(ledger.protection().switches));
        AccessWiring.listen(site, tokens);
    }

    /** Throws once the books store units that this node's configuration contradicts. The node must then be closed. */
    public void requireSameUnits() {
        requireNonNull(started).units().requireNoConflict();
    }

    public TimedWork timedWork() {
        return requireNonNull(started).timedWork();
    }

    private MeterRegistry startMetrics() {
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        meters.config().meterFilter(TrafficApi.BUCKETS);
        List.of(
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new FileDescriptorMetrics(),
                        new ProcessorMetrics(),
                        new UptimeMetrics())
                .forEach(metrics -> metrics.bindTo(meters));
        parts.adminApis.add(new MetricsApi(meters));
        return meters;
    }

    /** As {@link #close}, but a request that is still on its way is lost. */
    public void closeWithoutDrain() {
        parts.drains.clear();
        close();
    }

    /** Stops taking requests first, and the writers last. */
    @Override
    public void close() {
        LOG.info("stopping");
        parts.close();
        LOG.info("stopped");
    }
}
