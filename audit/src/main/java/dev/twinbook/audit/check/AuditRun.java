package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Parallel;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of an audit: what its checks share, and what they have found. Threads may share it. */
public final class AuditRun {
    final AuditSite site;
    final AuditOptions options;
    final Progress progress;
    final FindingsTable table;
    final OpenFindings earlier;

    /** Once a copy has stood still, the others are not waited for either. */
    volatile boolean stalled;

    private final Consumer<Finding> listener;
    private final AuditCoverage coverage;
    private final Set<String> toldOnce = new HashSet<>();
    private final AtomicBoolean graceGiven = new AtomicBoolean();
    private long differences;
    private long repaired;

    public AuditRun(
            AuditSite site, AuditOptions options, FindingsTable table, Progress progress, Consumer<Finding> listener) {
        this.site = site;
        this.options = options;
        this.table = table;
        this.progress = progress;
        this.listener = listener;
        earlier = table.open();
        coverage = new AuditCoverage(site.city());
    }

    /** A copy that cannot be reached keeps no other from being checked. */
    void attempt(String copy, Runnable check) {
        try {
            check.run();
        } catch (UnavailableException e) {
            coverage.couldNotReach(copy, String.valueOf(e.getMessage()));
        }
    }

    /** Records a finding that no audit repairs. Several checks may report the same finding. */
    void found(Finding finding) {
        synchronized (this) {
            if (!toldOnce.add(finding.set() + finding)) {
                return;
            }
        }
        coverage.found(finding);
        store(List.of(finding));
        tell(List.of(finding));
    }

    /** @param repair says for each finding whether it was repaired */
    void found(List<Finding> findings, Supplier<List<Boolean>> repair) {
        if (findings.isEmpty()) {
            return;
        }
        store(findings);
        List<Finding> outcomes = new ArrayList<>(findings);
        try {
            if (options.repairs()) {
                if (!graceGiven.getAndSet(true)) {
                    Waiting.pause(options.grace(), progress.urgent());
                    progress.at("mending", 0, 0);
                }
                Iterator<Boolean> done = repair.get().iterator();
                outcomes.replaceAll(finding -> finding.withRepaired(done.next()));
                table.markRepaired(outcomes.stream().filter(Finding::mended).toList());
            }
        } finally {
            tell(outcomes);
        }
    }

    /** For findings that one action repairs together. */
    void foundTogether(List<Finding> findings, Runnable repair) {
        found(findings, () -> {
            repair.run();
            return Collections.nCopies(findings.size(), true);
        });
    }

    private void store(List<Finding> findings) {
        if (options.storesNew()) {
            table.add(findings);
        } else {
            table.markSeenAgain(findings);
        }
    }

    private synchronized void tell(List<Finding> findings) {
        differences += findings.size();
        repaired += findings.stream().filter(Finding::mended).count();
        findings.forEach(listener);
    }

    /** @param note why the copy was not wholly compared; null if it was */
    void stood(String set, String copy, long seq, long headSeq, @Nullable String note) {
        coverage.stood(new AuditSummary.CopyPosition(set, copy, seq, Math.max(0, headSeq - seq), note));
    }

    /** @param full false if only the node's own state was checked */
    void closeWhatIsRight(boolean full) {
        earlier.close(finding -> coverage.covers(finding, full));
    }

    /** Runs tasks to their end, in parallel if the options allow it. */
    void all(List<Runnable> tasks) {
        if (options.parallel()) {
            Parallel.each("audit", tasks, Runnable::run);
        } else {
            tasks.forEach(Runnable::run);
        }
    }

    synchronized AuditSummary summary(Cut cut) {
        return new AuditSummary(
                site.city(),
                site.node(),
                cut.ofBooks(),
                coverage.positions(),
                coverage.unreachable(),
                coverage.notChecked(),
                differences,
                repaired);
    }
}
