package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.match.Match;
import dev.twinbook.finance.statement.StatementEntry;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What importing a statement came to. The breaks and the proofs are of all the subject's statements so far.
 *
 * @param from the first day that they cover; null if none is known
 * @param reconciled whether there is no discrepancy and no break, except entries that wait for the final statement, and every proof holds
 * @param newLines those that no earlier file had
 * @param assumedRepeats how many lines were taken for repeats although nothing shows whether they are
 * @param repeats the first of those
 * @param change the id under which this import can be taken back; null if it changed nothing
 * @param matched how many lines each rule matched in this run
 * @param cleared how many earlier breaks it explained
 * @param bookedFees by currency, what it booked to the fees' accounts; in a dry run, what it would book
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
        Map<String, BigInteger> bookedFees,
        List<BreakView> breaks,
        List<Proof> proofs,
        List<Match> matches,
        List<String> discrepancies,
        List<String> notes) {
    /** @param closed the breaks that fees and suggested commands have closed */
    ImportResult afterBooking(
            ImportBooker.Finished finished,
            boolean needsPerson,
            List<BreakView> open,
            List<Break> closed,
            Map<String, BigInteger> fees) {
        List<Proof> updated = proofs.stream()
                .map(proof -> proof.resolving(closed.stream()
                        .map(each -> each.difference().getOrDefault(proof.currency(), BigInteger.ZERO))
                        .reduce(BigInteger.ZERO, BigInteger::add)))
                .toList();
        return new ImportResult(
                channel,
                account,
                file,
                from,
                to,
                dryRun,
                !needsPerson && discrepancies.isEmpty() && proofs.stream().allMatch(Proof::holds),
                lines,
                newLines,
                assumedRepeats,
                repeats,
                finished.change(),
                matched,
                cleared,
                fees,
                open,
                updated,
                matches,
                discrepancies,
                Stream.concat(notes.stream(), finished.notes().stream()).toList());
    }
}
