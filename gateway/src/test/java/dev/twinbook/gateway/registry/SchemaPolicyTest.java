package dev.twinbook.gateway.registry;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class SchemaPolicyTest {
    @Test
    void theRegistryTakesFiveHundredVersionsOverAllSubjects() {
        checkVersion(500);
        assertThatThrownBy(() -> checkVersion(501)).hasMessageContaining("at most 500 versions");
    }

    private static void checkVersion(int number) {
        Catalog earlier =
                new Catalog(Map.of(1, "hash"), Map.of("a", List.of(1), "b", Collections.nCopies(number - 2, 1)));
        SchemaPolicy.check(earlier, "c", List.of(), Schema.create(Schema.Type.INT));
    }
}
