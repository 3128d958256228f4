package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.event.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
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
                        state.remove(StateTable.DEADLINES, key);
                        expected.remove(key);
                    } else {
                        expected.put(key, new Deadline(Instant.ofEpochMilli(i), Deadline.Target.HOLD, key));
                        state.put(StateTable.DEADLINES, key, expected.get(key));
                    }
                    // A large batch starts a save.
                    commit(state, i % 100 == 0 ? 32 << 20 : 1);
                    int limit = 1 + random.nextInt(20);
                    assertThat(state.scan(StateTable.DEADLINES, key, "𠀁", limit))
                            .containsExactlyElementsOf(expected.tailMap(key).values().stream()
                                    .limit(limit)
                                    .toList());
                }
            }
        }
    }

    /** A key that the filter wrongly ruled out would let a command take effect twice. */
    @Test
    void aWriterFindsEveryKeyThroughSavesReopeningAndReplacement(@TempDir Path root) {
        Random random = new Random(11);
        Map<String, Setting> expected = new HashMap<>();
        try (StoredState other = new StoredState(root.resolve("spare/state"))) {
            change(other, expected, random, 25_000);
        }
        for (int life = 0; life < 3; life++) {
            try (StoredState state = StoredState.forWriter(root.resolve("own"))) {
                if (life == 0) {
                    state.replaceWith(root.resolve("spare/state"));
                }
                change(state, expected, random, 3_000);
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> !state.rocks.mayHave(StateKey.of(("s" + random.nextLong()).getBytes(UTF_8))));
                change(state, expected, random, 3_000);
                state.prefetch(
                        StateTable.SETTINGS, List.copyOf(expected.keySet()).subList(0, 5_000));
                expected.forEach((key, value) ->
                        assertThat(state.get(StateTable.SETTINGS, key)).isEqualTo(value));
            }
        }
    }

    /** Keys share long beginnings, and values pass the sizes at which a length takes another byte. */
    private static void change(StoredState state, Map<String, Setting> expected, Random random, int count) {
        for (int i = 0; i < count; i++) {
            String key = "订单-".repeat(random.nextInt(30)) + random.nextInt(2_000);
            Setting value = new Setting(key, "v".repeat(random.nextInt(i % 500 == 0 ? 40_000 : 200)), i);
            if (random.nextInt(5) == 0) {
                state.remove(StateTable.SETTINGS, key);
                expected.put(key, null);
            } else {
                state.put(StateTable.SETTINGS, key, value);
                expected.put(key, value);
            }
            assertThat(state.get(StateTable.SETTINGS, key)).isEqualTo(expected.get(key));
            commit(state, i % 1_000 == 0 ? 32 << 20 : 1);
        }
    }

    @Test
    void aKeyThatWasPrefetchedShowsItsLaterValueAfterASave(@TempDir Path folder) {
        try (StoredState state = new StoredState(folder)) {
            state.prefetch(StateTable.SETTINGS, List.of("k"));
            state.put(StateTable.SETTINGS, "k", new Setting("k", "later", 1));
            commit(state, 1);
            state.saveNow();
            assertThat(state.get(StateTable.SETTINGS, "k").value()).isEqualTo("later");
        }
    }

    @Test
    void prefetchingOneLargeValueManyTimesFitsInMemoryAndLaterKeysAreStillRead(@TempDir Path folder) {
        List<String> keys = IntStream.range(0, 70).mapToObj(i -> "k" + i).toList();
        String large = "v".repeat(300_000);
        try (StoredState state = new StoredState(folder)) {
            keys.forEach(key -> state.put(StateTable.SETTINGS, key, new Setting(key, large, 1)));
            commit(state, 1);
            state.saveNow();
            List<String> asked = new ArrayList<>(Collections.nCopies(200_000, "k0"));
            asked.addAll(keys);

            state.prefetch(StateTable.SETTINGS, asked);

            keys.forEach(key -> assertThat(state.get(StateTable.SETTINGS, key)).isEqualTo(new Setting(key, large, 1)));
        }
    }

    @Test
    void smallEventsThatChangeMuchAreSavedInTime(@TempDir Path folder) {
        Setting large = new Setting("k", "v".repeat(1 << 20), 1);
        try (StoredState state = new StoredState(folder)) {
            for (int i = 0; i < 70; i++) {
                state.put(StateTable.SETTINGS, "k", large);
                assertThat(state.changedBytes()).isBetween(1L << 20, 34L << 20);
                commit(state, 1);
            }
        }
    }

    @Test
    void changesComeInTheOrderOfTheirKeysWithTheirLastValues() {
        Random random = new Random(5);
        PackedChanges changes = new PackedChanges();
        TreeMap<byte[], Integer> expected = new TreeMap<>(Arrays::compareUnsigned);
        for (int i = 0; i < 5_000; i++) {
            byte[] key = ("r" + "中a".repeat(random.nextInt(6)) + random.nextInt(400)).getBytes(UTF_8);
            changes.put(StateKey.of(key), new byte[i % 50]);
            expected.put(key, i % 50);
        }
        changes.forEach((key, value) -> {
            var next = expected.pollFirstEntry();
            assertThat(key).isEqualTo(next.getKey());
            assertThat(value).hasSize(next.getValue());
        });
        assertThat(expected).isEmpty();
    }

    @Test
    void whatWasNotCommittedIsNeverSaved(@TempDir Path folder) {
        try (StoredState state = new StoredState(folder)) {
            state.put(StateTable.SETTINGS, "k", new Setting("k", "committed", 1));
            commit(state, 1);
        }
        try (StoredState state = new StoredState(folder)) {
            commit(state, 1);
            state.put(StateTable.SETTINGS, "k", new Setting("k", "not committed", 2));
        }
        try (StoredState state = new StoredState(folder)) {
            assertThat(state.get(StateTable.SETTINGS, "k").value()).isEqualTo("committed");
            assertThat(state.checkpoint().position().seq()).isEqualTo(1);
        }
    }

    private static void commit(StoredState state, int bytes) {
        Batch batch =
                Batch.seal("local", 1, 1, Instant.EPOCH, state.checkpoint().position(), List.of(new byte[1]));
        state.committed(batch, List.of(new byte[bytes]));
    }
}
