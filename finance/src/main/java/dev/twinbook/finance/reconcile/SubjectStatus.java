package dev.twinbook.finance.reconcile;

import static java.math.BigInteger.ZERO;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.command.Currencies;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of one subject now.
 *
 * @param from the first day that its statements cover; null, like the last, if it has none
 * @param proofs with our side as the latest import found it
 */
public record SubjectStatus(
        @Nullable String channel,
        @Nullable String account,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        int openBreaks,
        List<Proof> proofs,
        @Nullable StatementProfile profile) {

    public static SubjectStatus of(ReconciliationSource source) {
        StoredReconciliation stored = StoredReconciliation.open(source);
        ReconciliationState state = stored.state();
        Coverage coverage = state.coverage();
        Currencies currencies = new Currencies(stored.opened().assets());
        return new SubjectStatus(
                stored.opened().subject().channel(),
                stored.opened().subject().account(),
                coverage == null ? null : coverage.from(),
                coverage == null ? null : coverage.to(),
                state.open().size(),
                state.tallies().entrySet().stream()
                        .map(each ->
                                proof(each.getKey(), currencies.scale(each.getKey()), each.getValue(), state.open()))
                        .toList(),
                stored.opened().profile());
    }

    /** Newest first, with the latest changes that were taken back. */
    public static List<PastChange> history(ReconciliationSource source, long before, int limit) {
        return StoredReconciliation.open(source).changesBefore(before, limit);
    }

    /**
     * Our side is not stored, but follows from the sums: an import is refused unless they explain our movement, and it
     * makes a break of any difference at the opening.
     */
    private static Proof proof(String currency, int scale, StatementSums sums, List<Break> open) {
        BigInteger movement =
                Proof.ofMovement(currency, scale, sums, ZERO, open).unexplained();
        if (sums.opening == null || sums.closing == null) {
            return Proof.ofMovement(currency, scale, sums, movement, open);
        }
        BigInteger opening = Stream.concat(
                        Stream.of(sums.resolvedAtOpening),
                        open.stream()
                                .filter(Break::atOpening)
                                .map(each -> each.difference().getOrDefault(currency, ZERO)))
                .reduce(sums.opening.add(sums.early), BigInteger::subtract);
        return Proof.ofBalance(currency, scale, sums, opening.add(movement), open);
    }
}
