package dev.twinbook.gateway.registry;

import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.schemas.registry.RegistryClient;
import java.util.Map;

/** A refusal with one of Confluent's error codes, whose first three digits are the HTTP status. */
final class RegistryError extends RuntimeException {
    static final int OWN_SUBJECT = 40301;
    static final int NO_SUBJECT = 40401;
    static final int NO_VERSION = 40402;
    static final int NO_SCHEMA = 40403;
    static final int INCOMPATIBLE = 409;
    static final int BAD_SCHEMA = 42201;
    static final int NOT_PERMITTED = 42205;
    static final int BAD_SUBJECT = 42208;

    private final int code;

    RegistryError(int code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    Answer answer() {
        return Answer.json(
                code < 1_000 ? code : code / 100,
                RegistryClient.CONTENT_TYPE,
                Map.of("error_code", code, "message", requireNonNull(getMessage())));
    }
}
