package dev.twinbook.app.node;

import dev.twinbook.finance.reconcile.ReconciliationBacklog;
import dev.twinbook.finance.reconcile.source.ReconciliationSource.Head;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.ledger.rules.Caller;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Each subject's gauges. A subject is read from the log only after it has changed, and never for a scrape. */
final class ReconciliationMetrics implements Runnable {
    static final Duration INTERVAL = Duration.ofSeconds(1);

    private final ReconciliationSources sources;
    private final Caller system;
    private final InstantSource clock;
    private final Map<MultiGauge, ToDoubleFunction<ReconciliationBacklog>> gauges;
    private final Map<String, ReconciliationBacklog> backlogs = new ConcurrentHashMap<>();
    private List<Head> shown = List.of();

    ReconciliationMetrics(ReconciliationSources sources, Caller system, MeterRegistry meters, InstantSource clock) {
        this.sources = sources;
        this.system = system;
        this.clock = clock;
        this.gauges = Map.of(
                MultiGauge.builder("twinbook.reconciliation.open.breaks").register(meters),
                ReconciliationBacklog::openBreaks,
                MultiGauge.builder("twinbook.reconciliation.oldest.break.seconds")
                        .register(meters),
                backlog -> secondsSince(backlog.oldestBreak()),
                MultiGauge.builder("twinbook.reconciliation.last.file.seconds").register(meters),
                backlog -> secondsSince(backlog.lastFile()));
    }

    private long secondsSince(@Nullable Instant time) {
        return time == null
                ? 0
                : Math.max(0, Duration.between(time, clock.instant()).toSeconds());
    }

    @Override
    public void run() {
        List<Head> heads = sources.knownHeads();
        if (heads.equals(shown)) {
            return;
        }
        for (Head head : heads) {
            if (!shown.contains(head)) {
                String subject = head.subject().title();
                ReconciliationBacklog.of(sources.of(head.subject(), system))
                        .ifPresentOrElse(backlog -> backlogs.put(subject, backlog), () -> backlogs.remove(subject));
            }
        }
        backlogs.keySet()
                .retainAll(heads.stream().map(head -> head.subject().title()).toList());
        gauges.forEach((gauge, value) -> gauge.register(backlogs.keySet().stream()
                .<MultiGauge.Row<?>>map(subject -> MultiGauge.Row.of(Tags.of("subject", subject), () -> {
                    ReconciliationBacklog backlog = backlogs.get(subject);
                    return backlog == null ? 0 : value.applyAsDouble(backlog);
                }))
                .toList()));
        shown = heads;
    }
}
