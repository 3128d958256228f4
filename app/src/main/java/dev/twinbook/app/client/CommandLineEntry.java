package dev.twinbook.app.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.twinbook.schemas.StrictUtf8;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One line of JSON Lines. Only its syntax is checked here: the node reads the same bytes, by its own strict rules.
 *
 * @param fault why it is not one JSON object, and so cannot be sent
 */
record CommandLineEntry(
        long number,
        byte[] json,
        @Nullable String id,
        TouchedNames footprint,
        @Nullable String fault) {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    static CommandLineEntry refused(long number, @Nullable String id, String fault) {
        return new CommandLineEntry(number, new byte[0], id, new TouchedNames(), fault);
    }

    static CommandLineEntry of(long number, byte[] json) {
        String id = null;
        String field = null;
        TouchedNames footprint = new TouchedNames();
        try (JsonParser in = FACTORY.createParser(json)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                return refused(number, null, "each line must be one JSON object");
            }
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                field = in.currentName();
                if (in.nextToken() == JsonToken.VALUE_STRING && field.equals("id")) {
                    id = in.getText();
                }
                footprint.read(field, in);
            }
            field = null;
            if (StrictUtf8.firstFault(json, 0, json.length) >= 0) {
                return refused(number, id, "it must be UTF-8");
            }
            return new CommandLineEntry(
                    number, json, id, footprint, in.nextToken() == null ? null : "more follows the command");
        } catch (IOException e) {
            String cause = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.toString();
            String place = field == null ? "" : " at or after the field " + field;
            return refused(number, id, "bad JSON" + place + ": " + cause.replaceAll("(?s) \\(start marker.*", ""));
        }
    }
}
