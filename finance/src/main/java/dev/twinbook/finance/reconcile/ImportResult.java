package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Match;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What importing a statement came to. The breaks and the proofs are of all the subject's statements so far.
 *
 * @param from the first day that they cover; null if none is known
 * @param reconciled whether there is no break and no discrepancy, and every proof holds
 * @param newLines those that no earlier file had
 * @param assumedRepeats how many lines were taken for repeats although nothing shows whether they are
 * @param repeats the first of those
 * @param change the id under which this import can be taken back; null if it changed nothing
 * @param matched how many lines each rule matched in this run
 * @param cleared how many earlier breaks it explained
 * @param matches the first few
 * @param discrepancies where the file disagrees with itself
 */
public record ImportResult(
        @Nullable String channel,
        @Nullable String account,
        String file,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        boolean dryRun,
        boolean reconciled,
        int lines,
        int newLines,
        int assumedRepeats,
        List<StatementEntry> repeats,
        @Nullable Long change,
        Map<Match.Rule, Long> matched,
        int cleared,
        List<BreakView> breaks,
        List<Proof> proofs,
        List<Match> matches,
        List<String> discrepancies,
        List<String> notes) {}
