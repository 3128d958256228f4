package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;

/** For answers whose objects with a {@code scale} hold no other numbers than amounts. */
final class MajorUnits {
    private MajorUnits() {}

    /** A copy with those amounts as text, in major units. */
    static JsonNode of(JsonNode answer) {
        JsonNode copy = answer.deepCopy();
        for (JsonNode amounts : copy.findParents("scale")) {
            int scale = ((ObjectNode) amounts).remove("scale").asInt();
            amounts.properties().stream()
                    .filter(field -> field.getValue().isIntegralNumber())
                    .toList()
                    .forEach(field -> ((ObjectNode) amounts)
                            .put(
                                    field.getKey(),
                                    new BigDecimal(field.getValue().bigIntegerValue(), scale).toPlainString()));
        }
        return copy;
    }
}
