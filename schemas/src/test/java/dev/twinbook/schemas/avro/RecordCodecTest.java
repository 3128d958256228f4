package dev.twinbook.schemas.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.schemas.event.Setting;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
    private final RecordCodec<Setting> codec =
            new RecordCodec<>(Setting.class, Schemas.partOf(Schemas.EVENT, "setting"));

    @Test
    void textsThatAreNearlyAlikeAreNeverTakenForEachOther() {
        Random random = new Random(3);
        for (int i = 0; i < 50_000; i++) {
            Setting setting = new Setting(text(random, 18), text(random, i % 100 == 0 ? 600 : 18), i);
            assertThat(codec.decode(codec.encode(setting))).isEqualTo(setting);
        }
    }

    private static String text(Random random, int max) {
        List<String> letters = List.of("a", "a", "a", "a", "a", "a", "b", "\0", "é", "中");
        return random.ints(random.nextInt(max), 0, letters.size())
                .mapToObj(letters::get)
                .collect(Collectors.joining());
    }

    @Test
    void aLengthBeyondTheBytesIsRefusedBeforeAnyMemoryIsTaken() {
        byte[] twoGigabytes = {-2, -1, -1, -1, 15, 'a'};
        assertThatThrownBy(() -> codec.decode(twoGigabytes))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("2147483647 bytes");
    }
}
