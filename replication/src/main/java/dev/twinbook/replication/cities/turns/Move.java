package dev.twinbook.replication.cities.turns;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.control.SetSpec;
import org.jspecify.annotations.Nullable;

/**
 * Where an operator last moved a Set. It spreads from copy to copy, and the highest turn wins.
 *
 * @param city null if it was never moved
 */
public record Move(@Nullable String city, long turn) {
    public static final Move NONE = new Move(null, 0);

    public Move orLater(Move other) {
        return other.turn > turn ? other : this;
    }

    /** The city that should write the Set when it can. */
    public String home(SetSpec spec) {
        return requireNonNullElse(city, spec.home());
    }
}
