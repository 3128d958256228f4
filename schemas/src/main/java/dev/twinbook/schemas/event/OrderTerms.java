package dev.twinbook.schemas.event;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was agreed when an order was created. */
public record OrderTerms(
        String payee,
        long amount,
        String currency,
        long fee,
        @Nullable Long confirmWithinMillis,
        Instant createdAt,
        @Nullable String reference,
        @Nullable Map<String, String> metadata) {}
