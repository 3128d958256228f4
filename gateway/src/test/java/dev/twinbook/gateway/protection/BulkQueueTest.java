package dev.twinbook.gateway.protection;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BulkQueueTest {
    private static final long MILLI = 1_000_000;

    private final BulkQueue queue = new BulkQueue(Duration.ofSeconds(20), 0);

    private void release(double rate, long millis) {
        queue.release(rate, millis * MILLI).forEach(Runnable::run);
    }

    private List<CompletableFuture<Boolean>> add(int arrays, int commands, double rate) {
        return Stream.generate(() -> queue.add(commands, rate, 0)).limit(arrays).toList();
    }

    @Test
    void workGoesEvenlyAtTheRateAndAllAtOnceWithoutOne() {
        List<CompletableFuture<Boolean>> turns = add(30, 1_000, 10_000);
        for (int tenths = 0; tenths < 10; tenths++) {
            release(10_000, tenths * 100 + 1);
            assertThat(turns).filteredOn(CompletableFuture::isDone).hasSize(tenths + 1);
        }
        release(Double.POSITIVE_INFINITY, 902);
        assertThat(turns).allMatch(turn -> turn.getNow(false));
    }

    @Test
    void aShortArrayPassesLongOnes() {
        List<CompletableFuture<Boolean>> longOnes = add(3, 1_000, 0);
        CompletableFuture<Boolean> shortOne = queue.add(10, 0, 500 * MILLI);
        release(1, 501);
        assertThat(shortOne).isCompletedWithValue(true);
        assertThat(longOnes).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void nothingWaitsBeyondTheLongestDelay() {
        CompletableFuture<Boolean> turn = queue.add(1_000, 0, 0);
        release(0, 19_999);
        assertThat(turn).isNotDone();
        release(0, 20_000);
        assertThat(turn).isCompletedWithValue(false);
    }
}
