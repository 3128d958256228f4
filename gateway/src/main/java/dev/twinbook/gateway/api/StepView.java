package dev.twinbook.gateway.api;

import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.event.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A step as the API shows it.
 *
 * @param counterparty the account in another Set, a payout's destination, or the charge that a bank refunds
 * @param name the holder of a payout's destination
 * @param byFile true for a payout that goes in a payment file; otherwise null
 */
public record StepView(
        String step,
        String set,
        Step.Kind kind,
        Step.State state,
        Duration age,
        String peer,
        long amount,
        String currency,
        int scale,
        String account,
        @Nullable String counterparty,
        @Nullable String order,
        String command,
        @Nullable String reference,
        Instant openedAt,
        Step.@Nullable Outcome outcome,
        @Nullable String note,
        @Nullable String name,
        @Nullable Boolean byFile,
        @Nullable String file) {
    public static StepView of(LedgerAccess books, String set, Step step) {
        Step.Opening opening = step.opening();
        return new StepView(
                step.id(),
                set,
                step.kind(),
                step.state(),
                Duration.between(opening.time(), LedgerClock.now()).truncatedTo(ChronoUnit.SECONDS),
                step.peer(),
                step.amount(),
                step.currency(),
                books.currencies().scale(step.currency()),
                step.account(),
                step.counterparty(),
                step.order(),
                opening.command(),
                opening.reference(),
                opening.time(),
                step.outcome(),
                step.note(),
                step.details().name(),
                step.details().byFile() ? true : null,
                step.details().file());
    }
}
