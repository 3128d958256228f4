package dev.twinbook.app.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.schemas.json.Json;
import org.junit.jupiter.api.Test;

class PlainTextTest {
    private static final String ORDER = """
            {"scale": 2, "fees_kept": 201,
             "parts": [{"payee": "shop", "amount": 5000, "fees": [{"to": "vat", "amount": 95}]}]}""";

    @Test
    void everyAmountOfAnOrderIsInMajorUnits() {
        assertThat(PlainText.of(Json.read(ORDER, JsonNode.class))).contains("2.01", "50.00", "vat 0.95");
        assertThat(PlainText.of(Json.read("{\"orders\": [" + ORDER + "]}", JsonNode.class)))
                .contains("2.01", "shop 50.00");
    }
}
