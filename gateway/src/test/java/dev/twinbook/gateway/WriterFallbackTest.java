package dev.twinbook.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.cache.WriterFallback;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriterFallbackTest {
    private final List<CompletableFuture<?>> asked = new CopyOnWriteArrayList<>();

    private final FreshReader silentWriter = new FreshReader() {
        @Override
        public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
            CompletableFuture<Optional<T>> answer = new CompletableFuture<>();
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
        long startNanos = System.nanoTime();
        WriterFallback fallback = new WriterFallback(silentWriter, 50, new SimpleMeterRegistry());
        List<CompletableFuture<Optional<Account>>> reads = IntStream.range(0, 2_000)
                .mapToObj(i -> fallback.read(StateTable.ACCOUNTS, i + "@s", 0))
                .toList();
        TestNode.eventually(() -> asked.size() >= 20);
        assertThat((double) asked.size()).isLessThanOrEqualTo(6 + 50 * (System.nanoTime() - startNanos) / 1e9);
        assertThat(reads.subList(0, 100)).noneMatch(CompletableFuture::isDone);
        assertThat(reads).anyMatch(CompletableFuture::isCompletedExceptionally);
    }
}
