package dev.twinbook.audit.continuous;

import dev.twinbook.audit.check.AuditOptions;
import dev.twinbook.audit.check.AuditRun;
import dev.twinbook.audit.check.Auditor;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * Closes the findings that have become right while the continuous audit is off. It audits only while a finding is open,
 * and neither repairs nor stores anything new.
 */
public final class FindingFollowUp implements AutoCloseable {
    /**
     * @param rest between two looks at the open findings
     * @param share how much of one core an audit may take
     */
    public record Pace(Duration rest, double share) {
        public static final Pace DEFAULT = new Pace(Duration.ofSeconds(10), 0.08);
    }

    private static final Duration LEASE = Duration.ofSeconds(20);

    private final AuditSite site;
    private final Cuts cuts;
    private final FindingsTable findings;
    private final BooleanSupplier isWanted;
    private final Pace pace;
    private final Lease lease;
    private final Loop loop;
    private volatile boolean closed;

    /** @param isWanted once it is false, the audit under way is given up */
    public FindingFollowUp(AuditSite site, Cuts cuts, FindingsTable findings, Pace pace, BooleanSupplier isWanted) {
        this.site = site;
        this.cuts = cuts;
        this.findings = findings;
        this.pace = pace;
        this.isWanted = isWanted;
        lease = new Lease(site.database(), "the open findings", site.node(), InstantSource.system(), LEASE);
        loop = new Loop("audit-follow-up", pace.rest(), this::followUp);
        loop.start();
    }

    private void followUp() {
        if (!isWanted.getAsBoolean()) {
            return;
        }
        List<OpenFindings.Open> open = findings.open().all();
        try {
            if (open.stream().anyMatch(finding -> finding.store() != Finding.Store.STATE) && lease.tryToTake()) {
                auditor(lease::tryToKeep).full();
            } else if (open.stream().anyMatch(finding -> finding.copy().equals(site.writerStateName()))) {
                auditor(() -> true).ownState();
            }
        } catch (CancellationException givenUp) {
            // The findings stay open for the next audit of any kind.
        }
    }

    private Auditor auditor(BooleanSupplier mayGoOn) {
        Throttle throttle = new Throttle(pace::share, () -> false, (step, done, total) -> {
            if (closed || !isWanted.getAsBoolean() || !mayGoOn.getAsBoolean()) {
                throw new CancellationException("the findings are no longer followed up here");
            }
        });
        return new Auditor(new AuditRun(site, AuditOptions.followingUp(), findings, throttle, finding -> {}), cuts);
    }

    @Override
    public void close() {
        closed = true;
        loop.close();
    }
}
