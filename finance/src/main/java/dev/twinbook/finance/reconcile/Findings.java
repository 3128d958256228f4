package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.ImportBooker.Suggestion;
import java.util.List;

/**
 * What imports have found out that version 0.1.0 has no place for in the book.
 *
 * @param files all that were imported
 */
record Findings(List<Suggestion> suggestions, InterimFiles interim, List<ReceivedFile> files) {}
