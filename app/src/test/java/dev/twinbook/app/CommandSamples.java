package dev.twinbook.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** Commands that differ by one field from the least that a type's description allows. */
final class CommandSamples {
    private CommandSamples() {}

    static List<JsonNode> around(JsonNode description) {
        String type = description.at("/properties/type/enum/0").asText();
        ObjectNode least = Json.MAPPER.createObjectNode().put("type", type);
        List<JsonNode> required =
                new ArrayList<>(description.path("required").valueStream().toList());
        description.at("/oneOf/0/required").forEach(required::add);
        required.forEach(field -> least.putIfAbsent(field.asText(), valueOf(field.asText())));

        List<JsonNode> samples = new ArrayList<>();
        for (Schema.Field field : Schemas.COMMAND.getFields()) {
            String name = field.name();
            ObjectNode sample = least.deepCopy().put("id", "sample-" + type + "-" + name);
            if (!name.equals("type")) {
                samples.add(sample.has(name) ? sample.without(name) : sample.set(name, valueOf(name)));
            }
        }
        return samples;
    }

    private static JsonNode valueOf(String field) {
        return Json.read(
                switch (field) {
                    case "amount", "fee", "per_payment", "per_day", "credit_limit", "up_to", "if_version" -> "7";
                    case "commands" -> "[{\"type\": \"release_hold\", \"hold\": \"sample-hold\"}]";
                    case "allow_negative", "final" -> "false";
                    case "expires_in", "pay_within", "confirm_within" -> "\"PT1H\"";
                    case "currency" -> "\"USD\"";
                    case "channel" -> "\"sandbox\"";
                    case "set" -> "\"local\"";
                    case "outcome" -> "\"failed\"";
                    case "content_type" -> "\"text/plain\"";
                    case "metadata" -> "{\"a\": \"b\"}";
                    case "fees" -> "[{\"to\": \"sample-to\", \"amount\": 7}]";
                    case "parts" -> "[{\"part\": \"1\", \"payee\": \"sample-payee\", \"amount\": 7}]";
                    case "sources" -> "[{\"channel\": \"sandbox\"}]";
                    case "legs" ->
                        "[{\"from\": \"sample-from\", \"to\": \"sample-to\", \"amount\": 7, \"currency\": \"USD\"}]";
                    default -> "\"sample-" + field + "\"";
                },
                JsonNode.class);
    }
}
