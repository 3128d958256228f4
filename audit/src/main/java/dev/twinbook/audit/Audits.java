package dev.twinbook.audit;

import dev.twinbook.audit.check.AuditOptions;
import dev.twinbook.audit.check.AuditRun;
import dev.twinbook.audit.check.AuditSummary;
import dev.twinbook.audit.check.Auditor;
import dev.twinbook.audit.check.CacheKeyCheck;
import dev.twinbook.audit.continuous.ContinuousAudit;
import dev.twinbook.audit.continuous.FindingFollowUp;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.audit.rebuild.DroppedMonths;
import dev.twinbook.audit.rebuild.LogRepair;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.projections.sql.TableMonth;
import dev.twinbook.projections.sql.TableMonths;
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

    /** Starts to close findings whenever no continuous audit does. The caller closes the result. */
    public FindingFollowUp followUp(FindingFollowUp.Pace pace, BooleanSupplier overloaded) {
        return new FindingFollowUp(
                site,
                cuts,
                findings,
                pace,
                () -> (continuous == null || switchedOff.getAsBoolean())
                        && !jobs.anyIsRunning()
                        && !overloaded.getAsBoolean());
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
            OpenFindings open = findings.open();
            Rebuild.run(site, stores, progress);
            open.close(finding -> stores.stream().anyMatch(store -> Rebuild.replaces(site, store, finding)));
            return cuts.heads();
        });
    }

    public void dropMonths(TableMonth before, Progress watcher) {
        jobs.inTurn(watcher, progress -> {
            new TableMonths(site.database()).dropBefore(before, progress);
            return true;
        });
    }

    public void rebuildMonths(TableMonth from, Progress watcher) {
        jobs.inTurn(watcher, progress -> {
            DroppedMonths.rebuildFrom(site, from, progress);
            return true;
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

    /** Newest first. */
    public List<FindingsTable.Stored> latestFindings(int limit) {
        CacheKeyCheck.closeWhatIsRight(site, findings.open());
        return findings.latest(limit);
    }

    /** Empty when the configuration has no continuous audit. */
    public List<ContinuousAudit.Status> statuses() {
        if (continuous == null) {
            return List.of();
        }
        String paused = switchedOff.getAsBoolean()
                ? "it is switched off"
                : jobs.anyIsRunning() ? "an operator's job runs" : null;
        return continuous.statuses().stream()
                .map(status -> paused == null ? status : status.withState(false, paused))
                .toList();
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
