package dev.twinbook.audit.reconcile;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.reconcile.match.Break;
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

    static Proof ofMovement(String currency, int scale, Tally tally, BigInteger ourMovement, List<Break> open) {
        return of(
                currency,
                scale,
                Basis.MOVEMENT,
                ourMovement,
                tally.early.add(tally.late),
                open.stream().filter(each -> !each.atOpening()),
                tally.resolved,
                tally.theirs);
    }

    static Proof ofBalance(String currency, int scale, Tally tally, BigInteger ourBalance, List<Break> open) {
        return of(
                currency,
                scale,
                Basis.BALANCE,
                ourBalance,
                tally.late,
                open.stream(),
                tally.resolved.add(tally.resolvedAtOpening),
                requireNonNull(tally.closing));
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

    public boolean holds() {
        return unexplained.signum() == 0;
    }
}
