package dev.twinbook.finance.reconcile.source;

import dev.twinbook.schemas.event.EventType;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A channel's entry that a bank may later take back: a charge, a chargeback, a refund or a payout.
 *
 * @param amount without its sign
 * @param day on which it counts in the books
 * @param names what a statement may call it
 */
public record BankMovement(
        String set,
        String command,
        EventType type,
        long amount,
        String currency,
        LocalDate day,
        @Nullable String order,
        List<String> names) {}
