package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.StatementPayouts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a dry run's changes in memory, so that each file builds on those before it. */
final class DryRunSource implements ReconciliationSource {
    private final ReconciliationSource real;
    private final Opened opened;

    /** By negative seqs, which the log does not have. */
    private final Map<Long, String> parts = new HashMap<>();

    private long lastSeq;
    private @Nullable Head head;

    DryRunSource(ReconciliationSource real) {
        this.real = real;
        this.opened = real.open();
    }

    @Override
    public Opened open() {
        return head == null ? opened : opened.at(head);
    }

    @Override
    public List<Head> overlapping() {
        return real.overlapping();
    }

    @Override
    public List<Span> spans(Between times) {
        return real.spans(times);
    }

    @Override
    public List<Posted> entries(Range range) {
        return real.entries(range);
    }

    @Override
    public boolean paysByFile() {
        return real.paysByFile();
    }

    /** The request itself says that it is a dry run. */
    @Override
    public List<StatementPayouts.Found> bookPayouts(StatementPayouts.Request request) {
        return real.bookPayouts(request);
    }

    @Override
    public long store(String part) {
        parts.put(--lastSeq, part);
        return lastSeq;
    }

    @Override
    public String part(long seq) {
        return seq < 0 ? requireNonNull(parts.get(seq)) : real.part(seq);
    }

    @Override
    public boolean commit(Commit commit) {
        if (head != null) {
            // Only an undo would read the former book.
            head.book().parts().forEach(parts::remove);
        }
        head = commit.head();
        return true;
    }
}
