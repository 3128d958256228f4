package dev.twinbook.schemas.event;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to a payee's endpoints, or to one of its notifications. It never holds a URL or a secret. */
public record NotificationChange(
        String payee,
        String endpoint,
        List<EventType> types,
        long number,
        @Nullable String result,
        @Nullable Instant nextTry) {}
