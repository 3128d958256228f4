package dev.twinbook.finance.reconcile.match;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One entry of ours, signed as the statement would show it.
 *
 * @param step the id under which a bank was asked for it
 * @param charge of a chargeback, the step that charged the order
 */
public record Booking(
        String account,
        long version,
        Instant time,
        long amount,
        String currency,
        @Nullable String reference,
        String command,
        @Nullable String order,
        @Nullable String step,
        @Nullable String charge) {
    /** What a statement may call it, best first. */
    static final List<Function<Booking, @Nullable String>> NAMES = List.of(
            Booking::reference,
            Booking::step,
            Booking::command,
            Booking::orderWithoutSet,
            Booking::order,
            Booking::charge);

    private @Nullable String orderWithoutSet() {
        return order == null ? null : order.substring(0, order.lastIndexOf('@'));
    }
}
