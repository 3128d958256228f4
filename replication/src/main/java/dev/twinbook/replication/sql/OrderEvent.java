package dev.twinbook.replication.sql;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One step in an order's history, with the order as that step left it. */
public record OrderEvent(
        long seq,
        Instant time,
        String type,
        String state,
        long version,
        String command,
        long refunded,
        @Nullable String payer,
        @Nullable String reference,
        @Nullable Map<String, String> metadata) {}
