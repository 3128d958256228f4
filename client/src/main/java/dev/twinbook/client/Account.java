package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Amounts are in minor units, of which {@code scale} digits stand after the point. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Account(
        String account,
        String currency,
        int scale,
        long balance,
        long held,
        long available,
        String status,
        long version,
        @Nullable Map<String, String> metadata) {}
