package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.reply.Reason;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The rules for a command's {@code effective_on}. An action calls one of them after its checks of rights. */
final class EffectiveDates {
    private EffectiveDates() {}

    /** Dates the event, unless the day is in the future or in a closed month. Null leaves it on its booking day. */
    static void apply(EventDraft draft, @Nullable LocalDate effectiveOn) throws Refusal {
        if (effectiveOn == null) {
            return;
        }
        LocalDate today = LocalDate.ofEpochDay(draft.context.day());
        if (effectiveOn.isAfter(today)) {
            throw new Refusal(
                    Reason.INVALID,
                    "effective_on must not be after today, which is " + today + " in " + draft.context.zone());
        }
        LocalDate closedThrough = LockBooks.closedThrough(draft.state);
        if (closedThrough != null && !effectiveOn.isAfter(closedThrough)) {
            throw new Refusal(Reason.PERIOD_CLOSED, "the books are closed up to and including " + closedThrough);
        }
        draft.effectiveOn = effectiveOn;
    }

    /**
     * The same for a reversal or a return, which also is never dated before what it undoes.
     *
     * @param originalDay the day on which what it undoes counts in the books
     */
    static void applyToReversal(EventDraft draft, @Nullable LocalDate effectiveOn, LocalDate originalDay)
            throws Refusal {
        if (effectiveOn != null && effectiveOn.isBefore(originalDay)) {
            throw new Refusal(
                    Reason.INVALID, "effective_on must not be before " + originalDay + ", the day of what it undoes");
        }
        apply(draft, effectiveOn);
    }
}
