package dev.twinbook.gateway.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.schemas.Sha256;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final Catalog BACKUP =
            new Catalog.Numbered(List.of(hash(0), hash(1)), Map.of("old", List.of(1, 2))).toCatalog();

    @Test
    void anIdMeansOneSchemaHoweverOftenTheBackupIsRestored() {
        Random random = new Random(10);
        Map<Integer, String> cachedByClients = new HashMap<>(BACKUP.hashes());
        Map<String, Integer> ids = new HashMap<>();
        for (int restore = 0; restore < 20; restore++) {
            Catalog catalog = BACKUP;
            for (int i = 0; i < 50; i++) {
                String hash = hash(random.nextInt(300));
                int id = catalog.idFor(hash);
                catalog = catalog.with("subject-" + i, id, hash);

                assertThat(cachedByClients.computeIfAbsent(id, unknown -> hash)).isEqualTo(hash);
                assertThat(ids.computeIfAbsent(hash, unknown -> id)).isEqualTo(id);
            }
        }
    }

    @Test
    void aSchemaWhoseIdIsTakenGetsAnother() {
        int taken = BACKUP.idFor(hash(2));
        assertThat(BACKUP.with("subject", taken, hash(3)).idFor(hash(2))).isEqualTo(taken + 1);
    }

    private static String hash(int schema) {
        return HexFormat.of().formatHex(Sha256.of("schema " + schema));
    }
}
