package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A break that a later statement cleared, or that a person resolved.
 *
 * @param by the token's name
 * @param adjustment the id of the command that booked the difference
 */
record ClosedBreak(
        Break was,
        How how,
        Instant time,
        String by,
        String note,
        @Nullable String adjustment) {
    enum How {
        CLEARED,
        RESOLVED
    }
}
