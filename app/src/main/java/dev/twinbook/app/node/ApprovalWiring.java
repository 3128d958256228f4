package dev.twinbook.app.node;

import dev.twinbook.app.config.ApprovalConfig;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.gateway.access.TokenStore;
import dev.twinbook.gateway.api.ApprovalApi;
import dev.twinbook.gateway.api.LostStepApi;
import dev.twinbook.ledger.control.ApprovalRules;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.ApprovalPage;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.failover.SetAsideCheck;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.event.Approval;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wires the approval rules, the calls about approvals, and their metric. */
final class ApprovalWiring {
    private static final Logger LOG = LoggerFactory.getLogger(ApprovalWiring.class);
    private static final Duration STORE_EVERY = Duration.ofSeconds(1);
    private static final Duration MEASURE_EVERY = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(10);

    private ApprovalWiring() {}

    static ApprovalRules rules(NodeContext site, ControlView view) {
        return new ApprovalRules(
                nodeName(site.city(), site.self().name()),
                site.deployment().approvals().stream().map(ApprovalConfig::rule).toList(),
                view);
    }

    private static String nodeName(String city, String node) {
        return city + "/" + node;
    }

    static void start(NodeContext site, LedgerWiring ledger, TokenStore tokens) {
        storeRules(site, ledger.approvals(), ledger.control());
        site.parts().onBothPorts(new ApprovalApi(ledger.books(), tokens));
        MultiGauge oldest = MultiGauge.builder("twinbook.approvals.oldest")
                .baseUnit("seconds")
                .register(site.meters());
        site.repeat("approval-metrics", MEASURE_EVERY, () -> oldest.register(ages(ledger), true));
    }

    private static void storeRules(NodeContext site, ApprovalRules rules, ControlWriter control) {
        Set<String> nodes = site.deployment().cities().entrySet().stream()
                .flatMap(city -> city.getValue().nodes().stream().map(node -> nodeName(city.getKey(), node.name())))
                .collect(Collectors.toSet());
        try {
            rules.store(control, site.system());
            rules.keepOnly(nodes, control, site.system());
        } catch (UnavailableException e) {
            LOG.warn("the approval rules are not stored yet: {}", e.getMessage());
        }
        // An accepted loss can take the control Set's last changes back.
        site.repeat("store-approval-rules", STORE_EVERY, () -> rules.store(control, site.system()));
    }

    /** What is restored needs no new approval. So while there are rules, it must really have been in the log. */
    static void serveRestores(NodeContext site, LedgerWiring ledger, AuditSite audited) {
        List<Database> cities = new ArrayList<>(List.of(audited.database()));
        cities.addAll(audited.otherCities().values());
        SetAsideCheck check = new SetAsideCheck(cities);
        site.parts()
                .onBothPorts(new LostStepApi(
                        ledger.books(),
                        () -> !ledger.approvals().policy().rules().isEmpty(),
                        check::holds));
    }

    private static List<MultiGauge.Row<?>> ages(LedgerWiring ledger) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        Stream.concat(Stream.of(Names.CONTROL_SET), ledger.sets().all().stream().map(SetSpec::name))
                .filter(set -> ledger.writers().of(set).status().waiting() == null)
                .forEach(set -> {
                    try {
                        long seconds = ledger.writers()
                                .of(set)
                                .query(ApprovalPage::oldest)
                                .orTimeout(READ_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                                .join()
                                .map(ApprovalWiring::ageSeconds)
                                .orElse(0L);
                        rows.add(MultiGauge.Row.of(Tags.of("set", set), seconds));
                    } catch (CompletionException unanswered) {
                        LOG.debug("the writer of the Set {} does not answer", set, unanswered);
                    }
                });
        return rows;
    }

    private static long ageSeconds(Approval approval) {
        return Math.max(
                0,
                Duration.between(approval.opening().time(), LedgerClock.now()).toSeconds());
    }
}
