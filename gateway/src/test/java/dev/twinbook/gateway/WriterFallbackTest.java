package dev.twinbook.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.cache.WriterFallback;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriterFallbackTest {
    private final List<CompletableFuture<?>> asked = new CopyOnWriteArrayList<>();
    private final List<Thread> askers = new CopyOnWriteArrayList<>();

    private final FreshReader silentWriter = new FreshReader() {
        @Override
        public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
            CompletableFuture<Optional<T>> answer = new CompletableFuture<>();
            askers.add(Thread.currentThread());
            asked.add(answer);
            return answer;
        }
    };

    @Test
    void manyMissesMakeOneQueryButNoneIsSharedWithAReaderOfALaterWrite() {
        WriterFallback fallback = new WriterFallback(silentWriter, 1_000, new SimpleMeterRegistry());
        List<CompletableFuture<Optional<Account>>> reads = Stream.generate(
                        () -> fallback.read(StateTable.ACCOUNTS, "a@s", 0))
                .limit(500)
                .toList();
        assertThat(asked).hasSize(1);
        assertThat(fallback.read(StateTable.ACCOUNTS, "a@s", 7)).isNotDone();
        assertThat(asked).hasSize(2);
        asked.get(0).completeExceptionally(new UnavailableException("away"));
        assertThat(reads).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(fallback.read(StateTable.ACCOUNTS, "a@s", 0))
                .as("a failure is not kept")
                .isNotDone();
    }

    @Test
    void queriesWaitTheirTurnAndPastABoundAreRefused() {
        MockClock clock = new MockClock();
        WriterFallback fallback =
                new WriterFallback(silentWriter, 50, new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock));

        // Five make up for the idle time, one is due now, and a hundred fill the two seconds of waiting.
        assertThat(taken(fallback, "first")).isEqualTo(106);
        TestNode.eventually(() -> asked.size() == 106);
        assertThat(askers.get(0)).isEqualTo(Thread.currentThread());
        assertThat(askers).as("the last is asked by a timer").last().isNotEqualTo(Thread.currentThread());

        clock.add(Duration.ofSeconds(1));
        assertThat(taken(fallback, "second")).isEqualTo(50);
    }

    /** How many of a flood of reads are not refused. */
    private static long taken(WriterFallback fallback, String prefix) {
        return IntStream.range(0, 200)
                .mapToObj(i -> fallback.read(StateTable.ACCOUNTS, prefix + i + "@s", 0))
                .filter(read -> !read.isCompletedExceptionally())
                .count();
    }
}
