package dev.twinbook.audit;

import dev.twinbook.audit.check.AuditOptions;
import dev.twinbook.audit.check.AuditRun;
import dev.twinbook.audit.check.AuditSummary;
import dev.twinbook.audit.check.Auditor;
import dev.twinbook.audit.continuous.ContinuousAudit;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.rebuild.LogRepair;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Jobs;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.TempFolder;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A node's audits and repairs: those that an operator asks for, and the continuous one. */
public final class Audits implements AutoCloseable {
    private final AuditSite site;
    private final Cuts cuts;
    private final FindingsTable findings;
    private final Jobs jobs = new Jobs();
    private final @Nullable ContinuousAudit continuous;

    private volatile BooleanSupplier switchedOff = () -> false;

    /**
     * @param timing null for no continuous audit
     * @param requests how many this node has answered so far
     */
    public Audits(
            AuditSite site, ContinuousAudit.@Nullable Timing timing, LongSupplier requests, MeterRegistry meters) {
        this.site = site;
        TempFolder.remove(site.scratchFolder());
        cuts = new Cuts(site.database(), site.otherCities().isEmpty());
        findings = new FindingsTable(site.database(), meters);
        continuous = timing == null
                ? null
                : new ContinuousAudit(
                        site,
                        cuts,
                        findings,
                        timing,
                        () -> jobs.anyIsRunning() || switchedOff.getAsBoolean(),
                        requests,
                        meters);
    }

    /** Pauses the continuous audit. */
    public void restWhile(BooleanSupplier off) {
        switchedOff = off;
    }

    public void goSlowlyWhile(BooleanSupplier catchingUp) {
        if (continuous != null) {
            continuous.goSlowlyWhile(catchingUp);
        }
    }

    /** @param shared false to check only what this node keeps for itself */
    public AuditSummary audit(boolean repair, boolean shared, Progress watcher, Consumer<Finding> listener) {
        return jobs.inTurn(watcher, progress -> {
            Auditor auditor =
                    new Auditor(new AuditRun(site, AuditOptions.asked(repair), findings, progress, listener), cuts);
            return shared ? auditor.full() : auditor.ownState();
        });
    }

    /** @return where the logs ended when it was done */
    public Cut rebuild(Collection<Rebuild.Store> stores, Progress watcher) {
        return jobs.inTurn(watcher, progress -> {
            Rebuild.run(site, stores, progress);
            return cuts.heads();
        });
    }

    /** @return the batches that were replaced */
    public List<Finding> repairLog(String set, String fromCity, Progress watcher) {
        List<Finding> repaired = jobs.inTurn(watcher, progress -> new LogRepair(site, set, fromCity, progress).run());
        findings.addRepaired(repaired);
        return repaired;
    }

    /** Stores what the relay or a projection has found and is repairing, unless an operator's job here is the cause. */
    public void note(LossListener.Loss loss) {
        Finding.Store store = Finding.Store.valueOf(loss.store().toUpperCase(Locale.ROOT));
        try {
            if (!jobs.anyIsRunning()) {
                findings.addRepaired(List.of(new Finding(
                        store,
                        loss.store() + " copy",
                        loss.set(),
                        Finding.Kind.MISSING,
                        loss.subject(),
                        null,
                        null,
                        true)));
            }
        } catch (UnavailableException e) {
            LoggerFactory.getLogger(Audits.class).warn("a finding could not be stored: {}", e.getMessage());
        }
    }

    public AuditSite site() {
        return site;
    }

    public Cuts cuts() {
        return cuts;
    }

    public FindingsTable findings() {
        return findings;
    }

    /** Empty when the continuous audit is off. */
    public List<ContinuousAudit.Status> statuses() {
        return continuous == null ? List.of() : continuous.statuses();
    }

    @Override
    public void close() {
        try (jobs) {
            if (continuous != null) {
                continuous.close();
            }
        }
    }
}
