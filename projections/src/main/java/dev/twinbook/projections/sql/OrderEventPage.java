package dev.twinbook.projections.sql;

import com.fasterxml.jackson.annotation.JsonRawValue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of an order's events, oldest first. Refunds can make any number of them.
 *
 * @param next the seq after which the following page starts; null at the end
 */
public record OrderEventPage(List<Line> events, @Nullable Long next) {
    /** An event, with the order as that event left it. */
    public record Line(
            long seq,
            Instant time,
            String type,
            String state,
            long version,
            String command,
            long refunded,
            @Nullable String payer,
            @Nullable String reference,
            @JsonRawValue @Nullable String metadata) {}
}
