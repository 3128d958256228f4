package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Amounts are in minor units, of which {@code scale} digits stand after the point.
 *
 * @param payee null if the parts have several payees, or in a list if the token may not read that account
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
        long version,
        @JsonProperty("fees_kept") long feesKept,
        List<Part> parts) {
    /** What one payee gets of the order. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Part(
            String part,
            @Nullable String payee,
            String state,
            long amount,
            long refunded,
            @JsonProperty("charged_back") long chargedBack,
            @JsonProperty("fees_kept") long feesKept) {}
}
