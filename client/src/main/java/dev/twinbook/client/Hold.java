package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reserved money, in minor units. An account that the token may not read is null. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Hold(
        String hold,
        String state,
        @Nullable String from,
        @Nullable String to,
        long amount,
        String currency,
        @Nullable String reference,
        @Nullable Map<String, String> metadata) {}
