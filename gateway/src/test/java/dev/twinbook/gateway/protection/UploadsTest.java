package dev.twinbook.gateway.protection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.PutDocument;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class UploadsTest {
    private static final Caller CALLER = Caller.system("here");

    private final Map<String, CompletableFuture<List<Reply>>> sent = new ConcurrentHashMap<>();
    private final Uploads uploads = new Uploads(
            (caller, commands) -> sent.computeIfAbsent(commands.get(0).id(), id -> new CompletableFuture<>()));

    private CompletableFuture<List<Reply>> put(String id, String set, long size) {
        return uploads.send(
                CALLER,
                List.of(Command.repeatable(id, set, new PutDocument("d@" + set, "", size, "", "text/plain", null))));
    }

    @Test
    void aWriterGetsOneLargeDocumentAtATimeAndAllElseAtOnce() {
        List<CompletableFuture<List<Reply>>> answers = List.of(
                put("first", "a", 8 << 20),
                put("second", "a", 8 << 20),
                put("third", "a", 8 << 20),
                put("small", "a", 100),
                put("elsewhere", "b", 8 << 20));
        assertThat(sent).containsOnlyKeys("first", "small", "elsewhere");
        sent.get("first").complete(List.of());
        await().atMost(Duration.ofMinutes(1)).until(() -> sent.containsKey("second"));
        assertThat(answers.get(0)).isCompleted();
        assertThat(sent).doesNotContainKey("third");
        sent.get("second").completeExceptionally(new IllegalStateException());
        await().atMost(Duration.ofMinutes(1)).until(() -> sent.containsKey("third"));
        assertThat(answers.get(1)).isCompletedExceptionally();
    }
}
