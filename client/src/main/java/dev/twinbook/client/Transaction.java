package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event that moved money. The time and the day are in ISO 8601. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Transaction(
        String id,
        String set,
        long seq,
        String time,
        @JsonProperty("effective_on") String effectiveOn,
        String type,
        @Nullable String reference,
        @Nullable Map<String, String> metadata,
        @Nullable String actor,
        @Nullable String order,
        List<Entry> entries,
        @JsonProperty("reversed_by") @Nullable String reversedBy) {
    /** A credit is positive. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Entry(
            String account,
            long amount,
            String currency,
            @Nullable String counterparty) {}
}
