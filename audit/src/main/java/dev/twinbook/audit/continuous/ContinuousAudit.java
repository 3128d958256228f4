package dev.twinbook.audit.continuous;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.check.AuditOptions;
import dev.twinbook.audit.check.AuditRun;
import dev.twinbook.audit.check.AuditSummary;
import dev.twinbook.audit.check.Auditor;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.writer.WriterStatus;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Audits and repairs in the background, on two threads: a quick audit often, and a full one slowly. Each node checks
 * its own state. The node with the city's lease also checks the copies that the nodes share.
 */
public final class ContinuousAudit implements AutoCloseable {
    /**
     * @param quickEvery from the start of one quick audit to the next
     * @param fullRest between two full audits
     * @param grace from an audit's first finding to its first repair
     */
    public record Timing(Duration quickEvery, Duration fullRest, Duration grace) {
        public static final Timing DEFAULTS =
                new Timing(Duration.ofSeconds(15), Duration.ofSeconds(30), Duration.ofSeconds(8));
    }

    /**
     * @param active whether this node is the one that now checks the copies that the city's nodes share
     * @param unmended what the last audit of this kind found and left
     * @param problem what the last one did not check, and why
     * @param paused why it does not run now; null if it does
     */
    public record Status(
            String audit,
            boolean active,
            @Nullable Instant finished,
            long unmended,
            @Nullable String problem,
            @Nullable String paused) {
        public Status withState(boolean isActive, @Nullable String pausedBy) {
            return new Status(audit, isActive, finished, unmended, problem, pausedBy);
        }
    }

    /** How much of one core an audit may take. */
    private record Share(double quiet, double busy) {}

    private static final Logger LOG = LoggerFactory.getLogger(ContinuousAudit.class);
    private static final Share QUICK = new Share(0.5, 0.06);
    private static final Share FULL = new Share(0.08, 0.015);
    /** The number of events and requests from which the node counts as busy. */
    private static final long BUSY_A_SECOND = 1_000;

    private static final Duration LEASE = Duration.ofSeconds(20);
    private static final Duration TICK = Duration.ofSeconds(1);

    private final AuditSite site;
    private final Cuts cuts;
    private final FindingsTable findings;
    private final Timing timing;
    private final BooleanSupplier jobIsRunning;
    private final Lease lease;
    private final LongSupplier requests;
    private final Map<String, Status> statuses = new ConcurrentSkipListMap<>();
    private final List<Loop> loops;
    private volatile boolean closed;
    private volatile boolean active;
    private volatile boolean wasBusy;
    private volatile BooleanSupplier catchingUp = () -> false;
    private volatile long workAtTick;
    private long ticks;

    /** @param jobIsRunning whether an operator's job runs on this node, to which these audits yield */
    public ContinuousAudit(
            AuditSite site,
            Cuts cuts,
            FindingsTable findings,
            Timing timing,
            BooleanSupplier jobIsRunning,
            LongSupplier requests,
            MeterRegistry meters) {
        this.site = site;
        this.cuts = cuts;
        this.findings = findings;
        this.timing = timing;
        this.jobIsRunning = jobIsRunning;
        this.requests = requests;
        lease = new Lease(site.database(), "the audit", site.node(), InstantSource.system(), LEASE);
        for (String kind : List.of("quick", "full")) {
            statuses.put(kind, new Status(kind, false, null, 0, null, null));
            Gauge.builder("twinbook.audit.unmended", () -> status(kind).unmended())
                    .tag("audit", kind)
                    .register(meters);
            Gauge.builder(
                            "twinbook.audit.finished.timestamp.seconds",
                            () -> Objects.requireNonNullElse(status(kind).finished(), Instant.EPOCH)
                                    .getEpochSecond())
                    .tag("audit", kind)
                    .register(meters);
        }
        loops = List.of(
                new Loop("audit-watch", this::tick, lease::release),
                new Loop("audit-quick", after(timing.quickEvery(), this::quick), () -> {}),
                new Loop("audit-full", after(timing.fullRest(), this::full), () -> {}));
        loops.forEach(Loop::start);
    }

    /** A node that has just started has more pressing work. */
    private static Supplier<Duration> after(Duration delay, Supplier<Duration> step) {
        AtomicBoolean waited = new AtomicBoolean();
        return () -> waited.getAndSet(true) ? step.get() : delay;
    }

    /** The node counts as busy then too, so that the stores catch up with a burst before the audit does. */
    public void goSlowlyWhile(BooleanSupplier catchingUp) {
        this.catchingUp = catchingUp;
    }

    private Duration tick() {
        long work = work();
        wasBusy = isMuchSinceTick(work) || catchingUp.getAsBoolean();
        workAtTick = work;
        try {
            if (active) {
                lease.renew();
            } else if (ticks++ % 3 == 0) {
                lease.take();
                active = true;
            }
        } catch (UnavailableException anotherNodeHasItOrNoneCan) {
            active = false;
        }
        return TICK;
    }

    /** A load that has just begun counts at once, not only from the next tick. */
    private boolean isBusy() {
        return wasBusy || isMuchSinceTick(work());
    }

    private boolean isMuchSinceTick(long work) {
        return work - workAtTick > BUSY_A_SECOND * TICK.toSeconds();
    }

    private long work() {
        return site.writers().statuses().stream().mapToLong(WriterStatus::seq).sum() + requests.getAsLong();
    }

    private Duration quick() {
        MonotonicTime started = MonotonicTime.now();
        run("quick", QUICK, auditor -> auditor.quick(active));
        Duration rest = timing.quickEvery().minus(started.age());
        return rest.compareTo(TICK) < 0 ? TICK : rest;
    }

    private Duration full() {
        run("full", FULL, auditor -> active ? auditor.full() : auditor.ownState());
        return timing.fullRest();
    }

    private void run(String kind, Share share, Function<Auditor, AuditSummary> audit) {
        if (jobIsRunning.getAsBoolean()) {
            return;
        }
        Throttle throttle =
                new Throttle(() -> isBusy() ? share.busy() : share.quiet(), jobIsRunning, (step, done, total) -> {
                    if (closed) {
                        throw new CancellationException("the node is stopping");
                    }
                });
        try {
            AuditRun run = new AuditRun(site, AuditOptions.unasked(timing.grace()), findings, throttle, finding -> {});
            AuditSummary summary = audit.apply(new Auditor(run, cuts));
            String problem = summary.notChecked().isEmpty() ? null : String.join("; ", summary.notChecked());
            statuses.put(
                    kind,
                    new Status(kind, active, Instant.now(), summary.differences() - summary.mended(), problem, null));
        } catch (RuntimeException e) {
            if (!closed && !(e instanceof UnavailableException)) {
                LOG.error("the {} audit failed", kind, e);
            }
            Status last = status(kind);
            statuses.put(
                    kind,
                    new Status(kind, active, last.finished(), last.unmended(), String.valueOf(e.getMessage()), null));
        }
    }

    private Status status(String kind) {
        return requireNonNull(statuses.get(kind));
    }

    public List<Status> statuses() {
        return statuses.values().stream()
                .map(status -> status.withState(active, null))
                .toList();
    }

    @Override
    public void close() {
        closed = true;
        loops.forEach(Loop::close);
    }
}
