package dev.twinbook.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts, fees and sources that commands give an order. Amounts are in minor units. */
public final class Basket {
    private Basket() {}

    public record Fee(String to, long amount) {}

    public record Part(String part, String payee, long amount, List<Fee> fees) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Source(
            @Nullable String account,
            @Nullable Long amount,
            @JsonProperty("up_to") @Nullable Long upTo,
            @Nullable String channel) {
        public static Source exactly(String account, long amount) {
            return new Source(account, amount, null, null);
        }

        public static Source atMost(String account, long upTo) {
            return new Source(account, null, upTo, null);
        }

        public static Source restBy(String channel) {
            return new Source(null, null, null, channel);
        }
    }
}
