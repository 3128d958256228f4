package dev.twinbook.replication.election;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.control.SetSpec;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where an operator last moved a Set. It spreads from copy to copy, and the highest number wins.
 *
 * @param city null if it was never moved
 * @param number even until the Set has arrived, and then the next odd one. So the arrival spreads as the move does, and
 *     needs no column that another city's database may lack during an upgrade
 */
public record OperatorMove(@Nullable String city, long number) {
    public static final OperatorMove NONE = new OperatorMove(null, 0);

    /** @param atLeast the lowest number that it may have */
    public static OperatorMove ordered(String city, long atLeast) {
        return new OperatorMove(city, atLeast + atLeast % 2);
    }

    /** This move, once its city has had the Set. A later failover does not make it pending again. */
    public OperatorMove arrived() {
        return new OperatorMove(city, number | 1);
    }

    private boolean hasArrived() {
        return number % 2 == 1;
    }

    public OperatorMove orLater(OperatorMove other) {
        return other.number > number ? other : this;
    }

    /** The city that an operator has moved a Set to, until the Set has got there. */
    public static Optional<String> pendingIn(Collection<ReplicaStatus> copies) {
        OperatorMove move = copies.stream().map(ReplicaStatus::move).reduce(NONE, OperatorMove::orLater);
        String wanted = move.hasArrived() ? null : move.city();
        return copies.stream()
                .filter(status -> status.claimedBy() != null)
                .max(Comparator.<ReplicaStatus>comparingLong(
                                status -> status.copy().generation())
                        .thenComparingLong(status -> status.copy().epoch()))
                .flatMap(latest -> Optional.ofNullable(wanted).filter(city -> !latest.isClaimedBy(city)));
    }

    /** The city that should write the Set when it can. */
    public String home(SetSpec spec) {
        return requireNonNullElse(city, spec.home());
    }
}
