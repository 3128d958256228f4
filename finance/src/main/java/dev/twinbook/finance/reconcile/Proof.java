package dev.twinbook.finance.reconcile;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.match.Break;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/**
 * One currency's sum: ours, plus the three kinds of differences, is theirs. Ours comes from the balances in the books,
 * and theirs from the statement, so it can fail.
 *
 * @param otherDays matched entries that we booked outside the covered days
 * @param unexplained 0 when it holds
 */
public record Proof(
        String currency,
        int scale,
        Basis basis,
        BigInteger ours,
        BigInteger otherDays,
        BigInteger openBreaks,
        BigInteger resolved,
        BigInteger theirs,
        BigInteger unexplained) {
    public enum Basis {
        BALANCE,
        MOVEMENT
    }

    static Proof ofMovement(String currency, int scale, StatementSums sums, BigInteger ourMovement, List<Break> open) {
        return of(
                currency,
                scale,
                Basis.MOVEMENT,
                ourMovement,
                sums.early.add(sums.late),
                open.stream().filter(each -> !each.atOpening()),
                sums.resolved,
                sums.theirs);
    }

    static Proof ofBalance(String currency, int scale, StatementSums sums, BigInteger ourBalance, List<Break> open) {
        return of(
                currency,
                scale,
                Basis.BALANCE,
                ourBalance,
                sums.late,
                open.stream(),
                sums.resolved.add(sums.resolvedAtOpening),
                requireNonNull(sums.closing));
    }

    private static Proof of(
            String currency,
            int scale,
            Basis basis,
            BigInteger ours,
            BigInteger otherDays,
            Stream<Break> open,
            BigInteger resolved,
            BigInteger theirs) {
        BigInteger breaks =
                open.map(each -> each.difference().getOrDefault(currency, ZERO)).reduce(ZERO, BigInteger::add);
        return new Proof(
                currency,
                scale,
                basis,
                ours,
                otherDays,
                breaks,
                resolved,
                theirs,
                theirs.subtract(ours.add(otherDays).add(breaks).add(resolved)));
    }

    /** After these breaks were closed by entries that are booked since. */
    Proof resolving(BigInteger differences) {
        return new Proof(
                currency,
                scale,
                basis,
                ours,
                otherDays,
                openBreaks.subtract(differences),
                resolved.add(differences),
                theirs,
                unexplained);
    }

    public boolean holds() {
        return unexplained.signum() == 0;
    }
}
