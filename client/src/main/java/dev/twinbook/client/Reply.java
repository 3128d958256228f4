package dev.twinbook.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's answer to a command.
 *
 * @param seq its place in the Set's log; 0 for a rejection that is not stored
 * @param reason why it was rejected, such as {@code insufficient_funds}; expect new ones
 * @param duplicate whether an earlier try had already arrived, which may be one whose answer was lost
 * @param amount what a transfer with {@code up_to} moved
 * @param index the member of a batch, from 0, that caused its rejection
 */
public record Reply(
        String id,
        Status status,
        @Nullable String set,
        long seq,
        @Nullable String reason,
        @Nullable String message,
        boolean duplicate,
        @Nullable Long amount,
        @Nullable Integer index) {
    public enum Status {
        /** Done and durable. */
        ACCEPTED,
        /** Final: every balance is as if it had not been sent. */
        REJECTED,
        /** Durable, and still waiting on a bank or another Set. Send it again to learn its outcome. */
        PENDING
    }

    static Reply of(String id, JsonNode json) {
        return new Reply(
                id,
                Status.valueOf(json.path("status").asText().toUpperCase(Locale.ROOT)),
                json.path("set").textValue(),
                json.path("seq").asLong(),
                json.path("reason").textValue(),
                json.path("message").textValue(),
                json.path("duplicate").asBoolean(),
                json.has("amount") ? json.get("amount").asLong() : null,
                json.has("index") ? json.get("index").asInt() : null);
    }
}
