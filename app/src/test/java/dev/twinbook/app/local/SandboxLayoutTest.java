package dev.twinbook.app.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SandboxLayoutTest {
    /** {@code UsageTest} has the refusals. */
    @Test
    void aSandboxMayFillEveryLimit() {
        List<String> cities = List.of("a", "b", "c", "d", "e", "f", "g", "h");

        assertThat(new SandboxLayout(cities, 64, 8, Duration.ofMillis(200)).allSets())
                .hasSize(8 * 64);
    }
}
