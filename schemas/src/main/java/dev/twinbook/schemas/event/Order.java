package dev.twinbook.schemas.event;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An order as an event leaves it. */
public record Order(
        String order,
        OrderState state,
        long version,
        OrderTerms terms,
        @Nullable String payer,
        long refunded,
        @Nullable Instant deadline,
        @Nullable String channel,
        @Nullable String charge,
        long chargedBack,
        long refunding,
        @Nullable String step) {

    /** Its deadline, unless that waits for an open step. */
    public @Nullable Instant runningDeadline() {
        return step == null ? deadline : null;
    }
}
