package dev.twinbook.runtime.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ExponentialBackoffTest {
    @Test
    void pausesDoubleUpToTheMaximumAndNeverOverflow() {
        ExponentialBackoff backoff = new ExponentialBackoff(Duration.ofMillis(500), Duration.ofSeconds(3));
        assertThat(LongStream.of(0, 1, 2, 3, 4, 64, 65, Long.MAX_VALUE).mapToObj(backoff::pauseAfter))
                .extracting(Duration::toMillis)
                .containsExactly(500L, 500L, 1_000L, 2_000L, 3_000L, 3_000L, 3_000L, 3_000L);
    }
}
