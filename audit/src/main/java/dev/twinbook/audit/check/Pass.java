package dev.twinbook.audit.check;

import dev.twinbook.audit.cut.Cut;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.FindingsTable;
import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.job.Progress;
import dev.twinbook.audit.job.Waiting;
import dev.twinbook.ledger.UnavailableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of an audit: what its checks share, and what they have found. Threads may share it. */
public final class Pass {
    final AuditSite site;
    final Manner manner;
    final Progress progress;
    final FindingsTable table;

    /** Once a copy has stood still, the others are not waited for either. */
    volatile boolean stalled;

    private final Consumer<Finding> listener;
    private final Map<String, Summary.Standing> standings = new TreeMap<>();
    private final Set<String> unreachable = new TreeSet<>();
    private final Set<String> toldOnce = new HashSet<>();
    private final AtomicBoolean graceGiven = new AtomicBoolean();
    private long differences;
    private long mended;

    public Pass(AuditSite site, Manner manner, FindingsTable table, Progress progress, Consumer<Finding> listener) {
        this.site = site;
        this.manner = manner;
        this.table = table;
        this.progress = progress;
        this.listener = listener;
    }

    /** A copy that cannot be reached keeps no other from being checked. */
    void attempt(String copy, Runnable check) {
        try {
            check.run();
        } catch (UnavailableException e) {
            synchronized (this) {
                unreachable.add(copy + ": " + e.getMessage());
            }
        }
    }

    /** For what no audit mends. Several checks may come upon the same thing. */
    void found(Finding finding) {
        synchronized (this) {
            if (!toldOnce.add(finding.set() + finding)) {
                return;
            }
        }
        table.add(List.of(finding));
        tell(List.of(finding));
    }

    /** @param mend says for each finding whether it was mended */
    void found(List<Finding> findings, Supplier<List<Boolean>> mend) {
        if (findings.isEmpty()) {
            return;
        }
        table.add(findings);
        List<Finding> outcomes = new ArrayList<>(findings);
        try {
            if (manner.mends()) {
                if (!graceGiven.getAndSet(true)) {
                    Waiting.pause(manner.grace(), progress.urgent());
                    progress.at("mending", 0, 0);
                }
                Iterator<Boolean> done = mend.get().iterator();
                outcomes.replaceAll(finding -> finding.withMended(done.next()));
                table.markMended(outcomes.stream().filter(Finding::mended).toList());
            }
        } finally {
            tell(outcomes);
        }
    }

    /** For findings that one action mends together. */
    void foundTogether(List<Finding> findings, Runnable mend) {
        found(findings, () -> {
            mend.run();
            return Collections.nCopies(findings.size(), true);
        });
    }

    private synchronized void tell(List<Finding> findings) {
        differences += findings.size();
        mended += findings.stream().filter(Finding::mended).count();
        findings.forEach(listener);
    }

    /** Records where a copy stood. A note is kept, whatever other checks say of the same copy. */
    void stood(String set, String copy, long seq, long headSeq, @Nullable String note) {
        Summary.Standing standing = new Summary.Standing(set, copy, seq, Math.max(0, headSeq - seq), note);
        synchronized (this) {
            standings.merge(set + ' ' + copy, standing, (earlier, later) -> earlier.note() != null ? earlier : later);
        }
    }

    /** Runs tasks to their end, side by side where the manner allows. */
    void all(List<Runnable> tasks) {
        if (!manner.parallel()) {
            tasks.forEach(Runnable::run);
            return;
        }
        try {
            CompletableFuture.allOf(tasks.stream()
                            .map(task -> CompletableFuture.runAsync(task, run -> new Thread(run, "audit").start()))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    synchronized Summary summary(Cut cut) {
        return new Summary(
                site.city(),
                site.node(),
                cut.ofBooks(),
                List.copyOf(standings.values()),
                List.copyOf(unreachable),
                differences,
                mended);
    }
}
