package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class KillUnderLoadTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final AtomicBoolean enough = new AtomicBoolean();
    private final Path replies = Twinbook.scratchFile("");

    @ParameterizedTest
    @CsvSource({"nodes, false", "postgres, false", "kafka, true", "redis, true"})
    void losesNothingAndDoublesNothing(String part, boolean paymentsGoOn) throws Exception {
        String payer = "payer-" + part;
        String payee = "payee-" + part;
        Twinbook.submit(Twinbook.open(payer, true), Twinbook.open(payee, false)).succeeded();
        Path errors = Twinbook.scratchFile("");
        Process submit = new ProcessBuilder(LocalNode.twinbook("submit", "-", "--dir=" + Twinbook.DIR))
                .redirectOutput(replies.toFile())
                .redirectError(errors.toFile())
                .start();
        long sent;
        try {
            CompletableFuture<Long> load = CompletableFuture.supplyAsync(() -> feed(submit, payer, payee));
            awaitMoreReplies();
            assertThat(Twinbook.pids(part)).isNotEmpty();
            onSandbox("sandbox", "kill", "local", part).succeeded();
            assertThat(Twinbook.pids(part)).isEmpty();
            if (paymentsGoOn) {
                awaitMoreReplies();
            }
            onSandbox("sandbox", "start", "local", part).succeeded();
            awaitMoreReplies();
            enough.set(true);
            sent = load.get();
            assertThat(submit.waitFor()).as(Files.readString(errors)).isZero();
        } finally {
            submit.destroyForcibly();
        }

        List<JsonNode> answers = new Twinbook.Result(0, Files.readString(replies), "").lines();
        assertThat(answers)
                .hasSize((int) sent)
                .allMatch(reply -> reply.get("status").asText().equals("accepted"));
        assertThat(answers.stream().map(reply -> reply.get("seq").asLong()).toList())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(Twinbook.balance(payee)).isEqualTo(sent);
        assertThat(Twinbook.balance(payer)).isEqualTo(-sent);
        awaitProjections(payee, sent);
        onSandbox("audit").succeeded();
    }

    /** Reads Redis itself, since a cached read that misses is answered from the writer. */
    private static void awaitProjections(String account, long balance) {
        RedisSettings settings = ConfigFile.read(Sandbox.configIn(Twinbook.DIR))
                .city("local")
                .redis()
                .settings();
        try (CacheReader cache = new CacheReader(settings, new SimpleMeterRegistry())) {
            await().atMost(TIMEOUT).ignoreExceptions().untilAsserted(() -> {
                JsonNode entries = Twinbook.api()
                        .get("/v1/accounts/" + account + "/entries?sort=newest&limit=1")
                        .orFail();
                assertThat(entries.at("/entries/0/balance").asLong()).isEqualTo(balance);
                assertThat(cache.account(account + "@local").get().map(Account::balance))
                        .contains(balance);
            });
        }
    }

    /** More than can have been on its way when this was called. */
    private void awaitMoreReplies() throws IOException {
        long before = Files.size(replies);
        await().atMost(TIMEOUT).until(() -> Files.size(replies) > before + 150_000);
    }

    private long feed(Process submit, String payer, String payee) {
        long sent = 0;
        try (Writer lines = submit.outputWriter(StandardCharsets.UTF_8)) {
            while (!enough.get()) {
                for (int i = 0; i < 50; i++) {
                    lines.write(Twinbook.transfer(payer + "-" + sent++, payer, payee, 1) + "\n");
                }
                lines.flush();
                // Paces the load, so that the other processes get their share of a small machine.
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sent;
    }
}
