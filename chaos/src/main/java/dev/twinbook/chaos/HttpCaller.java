package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.chaos.checker.CampaignHistory.Read;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.chaos.checker.CampaignHistory.Snapshot;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A client of one Set at any node of one city. It sends a command until the answer is final, and then the sequence's
 * next.
 */
final class HttpCaller {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(2);
    private static final int MAX_OPEN = 40;

    /** Final answers to its own commands. */
    final AtomicLong finished = new AtomicLong();

    private record Turn(Sent sent, List<JsonNode> rest) {}

    private final Recorder recorder;
    private final CommandSequences sequences;
    private final List<HttpCalls> nodes;
    private final Queue<Sent> toRepeat;
    private final Map<String, Turn> open = new ConcurrentHashMap<>();

    /** @param toRepeat commands of the Set that any client sends once more, whether or not they have been answered */
    HttpCaller(Recorder recorder, CommandSequences sequences, BenchSandbox product, String city, Queue<Sent> toRepeat) {
        this.recorder = recorder;
        this.sequences = sequences;
        this.toRepeat = toRepeat;
        this.nodes = product.addresses().http(city).stream()
                .map(url -> new HttpCalls(List.of(url), product.addresses().token(), ANSWER_LIMIT))
                .toList();
    }

    void begin() {
        if (open.size() < MAX_OPEN) {
            begin(sequences.next());
        }
    }

    void begin(List<JsonNode> sequence) {
        if (!sequence.isEmpty()) {
            Sent sent = recorder.sending(sequences.set, sequence.get(0), "");
            open.put(sent.id(), new Turn(sent, sequence.subList(1, sequence.size())));
            if (ThreadLocalRandom.current().nextInt(4) == 0) {
                toRepeat.offer(sent);
            }
        }
    }

    List<String> unanswered() {
        return List.copyOf(open.keySet());
    }

    void send() {
        ArrayNode batch = JsonNodeFactory.instance.arrayNode();
        open.values().forEach(turn -> batch.add(turn.sent().command()));
        Sent again = toRepeat.poll();
        if (again != null) {
            batch.add(again.command());
        }
        if (batch.isEmpty()) {
            return;
        }
        long askedMicros = recorder.nowMicros();
        try {
            HttpCalls.Answer answer =
                    anyNode().post("/v1/commands", batch.toString().getBytes(StandardCharsets.UTF_8));
            if (answer.status() == 200) {
                answer.body().forEach(reply -> note(reply, askedMicros));
            }
        } catch (Failure unreachable) {
            // The outcome is unknown, so the commands stay open.
        }
    }

    private void note(JsonNode reply, long askedMicros) {
        String id = reply.path("id").asText();
        String status = reply.path("status").asText();
        if (status.equals("retry")) {
            return;
        }
        String reason = reply.path("reason").asText();
        if (recorder.answered(id, status, reason, reply.path("seq").asLong(), askedMicros)
                        .settles()
                && open.containsKey(id)) {
            begin(Objects.requireNonNull(open.get(id)).rest());
            open.remove(id);
            finished.incrementAndGet();
        }
    }

    /** An account that is said to be unknown is recorded with version 0, which never was. */
    void read(String account) {
        long askedMicros = recorder.nowMicros();
        try {
            HttpCalls.Answer answer = anyNode().get("/v1/accounts/" + account);
            JsonNode body = answer.body();
            if (answer.status() == 200 || answer.status() == 404) {
                Snapshot seen = new Snapshot(
                        account,
                        body.path("version").asLong(),
                        body.path("balance").asLong(),
                        body.path("held").asLong());
                recorder.reads.add(new Read(seen, askedMicros, recorder.nowMicros()));
            }
        } catch (Failure unreachable) {
            // A read without an answer cannot be stale, so it is not recorded.
        }
    }

    private HttpCalls anyNode() {
        return nodes.get(ThreadLocalRandom.current().nextInt(nodes.size()));
    }
}
