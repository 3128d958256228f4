package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.ImportBooker.Suggestion;
import dev.twinbook.finance.reconcile.match.Break;
import java.util.List;

/**
 * What matching has left to book or to explain.
 *
 * @param awaitsFinal whether only interim files cover the last day
 */
record Remainder(List<Break> open, List<FeeTransfer> feesDue, List<Suggestion> suggestions, boolean awaitsFinal) {
    /** An entry that an interim file lacks is no finding yet. */
    boolean needsPerson() {
        return open.stream().anyMatch(each -> !awaitsFinal || each.type() != Break.Type.TIMING);
    }
}
