package dev.twinbook.replication.election;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.control.SetSpec;
import org.jspecify.annotations.Nullable;

/**
 * Where an operator last moved a Set. It spreads from copy to copy, and the highest number wins.
 *
 * @param city null if it was never moved
 */
public record OperatorMove(@Nullable String city, long number) {
    public static final OperatorMove NONE = new OperatorMove(null, 0);

    public OperatorMove orLater(OperatorMove other) {
        return other.number > number ? other : this;
    }

    /** The city that should write the Set when it can. */
    public String home(SetSpec spec) {
        return requireNonNullElse(city, spec.home());
    }
}
