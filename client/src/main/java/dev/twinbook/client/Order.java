package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.jspecify.annotations.Nullable;

/**
 * Amounts are in minor units, of which {@code scale} digits stand after the point.
 *
 * @param payee null only in a list, if the token may not read that account
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Order(
        String order,
        String state,
        long amount,
        long refunded,
        long fee,
        String currency,
        int scale,
        @Nullable String payee,
        @Nullable String payer,
        @Nullable String channel,
        long version) {}
