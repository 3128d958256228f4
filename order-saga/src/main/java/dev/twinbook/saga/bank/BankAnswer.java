package dev.twinbook.saga.bank;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What a bank says of a step, in an answer or a callback.
 *
 * @param outcome null unless the status is final
 */
record BankAnswer(String id, String set, String status, BankSteps.@Nullable BankAnswered outcome) {
    static final String NOT_FOUND = "not_found";
    static final String HEALTHY = "ok";

    private static final int MAX_MESSAGE = 200;
    private static final ObjectReader STRICT = Json.MAPPER
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    /** @throws Garbage unless it is as the protocol says */
    static BankAnswer parse(String channel, byte[] body) {
        JsonNode json;
        try {
            json = STRICT.readTree(body);
        } catch (IOException e) {
            throw new BankProtocolException("the body is not JSON");
        }
        String status = json.path("status").asText();
        BankSteps.BankAnswered outcome = switch (status) {
            case "succeeded" -> outcome(channel, json, Step.Outcome.SUCCEEDED);
            case "failed" -> outcome(channel, json, Step.Outcome.FAILED);
            case "pending", NOT_FOUND, HEALTHY -> null;
            default -> throw new BankProtocolException("status must be succeeded, failed, pending or not_found");
        };
        return new BankAnswer(json.path("id").asText(), json.path("set").asText(), status, outcome);
    }

    private static BankSteps.BankAnswered outcome(String channel, JsonNode json, Step.Outcome outcome) {
        String digits = json.path("amount").asText();
        if (!json.path("id").asText().matches("[0-9a-f]{32}") || !digits.matches("\\d{1,19}")) {
            throw new BankProtocolException("a final status needs the step's id, and its amount in minor units");
        }
        return new BankSteps.BankAnswered(
                json.path("id").asText(),
                channel,
                Long.parseUnsignedLong(digits),
                json.path("currency").asText(),
                outcome,
                explanation(json.path("message").asText("")));
    }

    /** The log keeps this text, so it must be short and fit for PostgreSQL. */
    private static String explanation(String message) {
        StringBuilder text = new StringBuilder("the bank declined it");
        if (!message.isBlank()) {
            text.append(": ");
            message.codePoints()
                    .limit(MAX_MESSAGE)
                    .map(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE ? ' ' : c)
                    .forEach(text::appendCodePoint);
        }
        return text.toString();
    }

    /** @throws Garbage if it is about anything but this step */
    BankAnswer about(Step step) {
        boolean sameMoney = outcome == null
                || (outcome.amount() == step.amount() && outcome.currency().equals(step.currency()));
        if (!id.equals(step.id()) || !sameMoney) {
            throw new BankProtocolException(
                    "the answer about the step " + step.id() + " has another id, amount or currency");
        }
        return this;
    }
}
