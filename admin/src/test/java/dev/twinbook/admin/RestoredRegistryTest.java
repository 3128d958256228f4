package dev.twinbook.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.admin.RestoredTokensTest.City;
import dev.twinbook.gateway.registry.BuiltInRegistry;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.json.Json;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RestoredRegistryTest {
    private static final Schema OLD = record("Old");
    private static final Schema LOST = record("Lost");
    private static final Schema FIRST = record("First");
    private static final Schema SECOND = record("Second");

    /** How version 0.1.0 stores its catalog, and the only form that it can read. */
    private static final String CATALOG = "{\"hashes\":[\"%s\"],\"subjects\":{\"s\":[%s]}}";

    @Test
    void noRestoreGivesAnIdToAnotherSchema(@TempDir Path folder) {
        Path backup = folder.resolve("backup");
        try (City live = new City(folder.resolve("live"), null)) {
            live.control.append(Caller.system("here"), "registry/schemas/" + hash(OLD), Json.write(OLD.toString()));
            live.control.append(Caller.system("here"), "registry/catalog", CATALOG.formatted(hash(OLD), "1"));
            live.backUp(backup);

            assertThat(registryOf(live).register("s", LOST)).isEqualTo(2);
            assertThat(live.view.setting("registry/catalog").value())
                    .isEqualTo(CATALOG.formatted(hash(OLD) + "\",\"" + hash(LOST), "1,2"));
        }
        int first;
        try (City restored = new City(folder.resolve("restored"), backup)) {
            BuiltInRegistry registry = registryOf(restored);
            first = registry.register("s", FIRST);

            assertThat(registry.schema(1)).contains(OLD);
            assertThat(registry.register("another", OLD)).isEqualTo(1);
            assertThat(registry.schema(2)).isEmpty();
            assertThat(registry.schema(first)).contains(FIRST);
        }
        try (City again = new City(folder.resolve("again"), backup)) {
            BuiltInRegistry registry = registryOf(again);

            assertThat(List.of(1, 2, first, registry.register("s", SECOND))).doesNotHaveDuplicates();
            assertThat(registry.register("s", FIRST)).isEqualTo(first);
        }
    }

    private static BuiltInRegistry registryOf(City city) {
        return new BuiltInRegistry(city.view, city.control, "here");
    }

    private static String hash(Schema schema) {
        return HexFormat.of().formatHex(Sha256.of(schema.toString()));
    }

    private static Schema record(String name) {
        return SchemaBuilder.record(name).fields().endRecord();
    }
}
