package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.schemas.event.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StoredStateTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void theNativeLibraryLeavesNoFileForAKilledProcessToLeak(@TempDir Path folder) throws IOException {
        new StoredState(folder).close();
        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .filteredOn(mapping -> mapping.contains("librocksdbjni"))
                .isNotEmpty()
                .allMatch(mapping -> mapping.endsWith("(deleted)"));
    }

    @Test
    void scansAgreeWithAPlainMapThroughSavesAndReopening(@TempDir Path folder) {
        Random random = new Random(7);
        List<String> letters = List.of("a", "b", "中", "ｱ", "𠀀");
        TreeMap<String, Deadline> expected =
                new TreeMap<>((a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8)));
        for (int life = 0; life < 4; life++) {
            try (StoredState state = new StoredState(folder)) {
                for (int i = 0; i < 400; i++) {
                    String key = letters.get(random.nextInt(5)) + letters.get(random.nextInt(5));
                    if (random.nextInt(3) == 0) {
                        state.remove(Table.DEADLINES, key);
                        expected.remove(key);
                    } else {
                        expected.put(key, new Deadline(Instant.ofEpochMilli(i), Deadline.Of.HOLD, key));
                        state.put(Table.DEADLINES, key, expected.get(key));
                    }
                    // A large batch starts a save.
                    commit(state, i % 100 == 0 ? 32 << 20 : 1);
                    int limit = 1 + random.nextInt(20);
                    assertThat(state.scan(Table.DEADLINES, key, "𠀁", limit))
                            .containsExactlyElementsOf(expected.tailMap(key).values().stream()
                                    .limit(limit)
                                    .toList());
                }
            }
        }
    }

    @Test
    void whatWasNotCommittedIsNeverSaved(@TempDir Path folder) {
        try (StoredState state = new StoredState(folder)) {
            state.put(Table.SETTINGS, "k", new Setting("k", "committed", 1));
            commit(state, 1);
        }
        try (StoredState state = new StoredState(folder)) {
            commit(state, 1);
            state.put(Table.SETTINGS, "k", new Setting("k", "not committed", 2));
        }
        try (StoredState state = new StoredState(folder)) {
            assertThat(state.get(Table.SETTINGS, "k").value()).isEqualTo("committed");
            assertThat(state.checkpoint().position().seq()).isEqualTo(1);
        }
    }

    private static void commit(StoredState state, int bytes) {
        Batch batch =
                Batch.seal("local", 1, 1, Instant.EPOCH, state.checkpoint().position(), List.of(new byte[1]));
        state.committed(batch, List.of(new byte[bytes]));
    }
}
