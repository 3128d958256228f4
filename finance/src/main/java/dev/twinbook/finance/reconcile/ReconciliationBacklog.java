package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What monitoring needs of one subject.
 *
 * @param oldestBreak the start of the day of the oldest open break; null if none is open
 * @param lastFile when the latest new file was imported
 */
public record ReconciliationBacklog(
        int openBreaks, @Nullable Instant oldestBreak, Instant lastFile) {
    /** Empty for a subject whose imports were all taken back. */
    public static Optional<ReconciliationBacklog> of(ReconciliationSource source) {
        StoredReconciliation stored = StoredReconciliation.open(source);
        Instant oldest = stored.state().open().stream()
                .map(Break::since)
                .min(Comparator.naturalOrder())
                .map(day -> day.atStartOfDay(stored.opened().zone()).toInstant())
                .orElse(null);
        return stored.files().stream()
                .map(ReceivedFile::time)
                .max(Comparator.naturalOrder())
                .map(last -> new ReconciliationBacklog(stored.state().open().size(), oldest, last));
    }
}
