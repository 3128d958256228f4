package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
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
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A client at any of some nodes. It sends a command until the answer is final, and then the sequence's
 * next.
 */
final class HttpCaller {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(2);
    private static final int MAX_OPEN = 40;
    private static final int MAX_TO_REPEAT = 8;

    /** Final answers to its own commands. */
    final AtomicLong finished = new AtomicLong();

    private record Turn(Sent sent, List<JsonNode> rest) {}

    private final Recorder recorder;
    private final String identity;
    private final List<HttpCalls> nodes;
    private final Map<String, Turn> open = new ConcurrentHashMap<>();
    private Queue<Sent> toRepeat = new ArrayBlockingQueue<>(MAX_TO_REPEAT);

    /** With the sandbox's own token, in one city or, for null, in both. */
    HttpCaller(Recorder recorder, BenchSandbox product, @Nullable String city) {
        this(
                recorder,
                "sandbox",
                product.addresses().token(),
                product.addresses().http(city));
    }

    HttpCaller(Recorder recorder, String identity, String token, List<String> urls) {
        this.recorder = recorder;
        this.identity = identity;
        this.nodes = urls.stream()
                .map(url -> new HttpCalls(List.of(url), token, ANSWER_LIMIT))
                .toList();
    }

    /** Some commands are sent once more, answered or not. Either client may then do that. Call it before either sends. */
    void shareRepeatsWith(HttpCaller other) {
        toRepeat = other.toRepeat;
    }

    void begin(CommandSequences sequences) {
        if (open.size() < MAX_OPEN) {
            begin(sequences.set, sequences.next());
        }
    }

    void begin(String set, List<JsonNode> sequence) {
        if (!sequence.isEmpty()) {
            Sent sent = recorder.sending(set, identity, sequence.get(0), "");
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
            Turn done = Objects.requireNonNull(open.get(id));
            begin(done.sent().set(), done.rest());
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

    /** Missing while the node does not answer. */
    JsonNode list(String path) {
        try {
            return anyNode().get(path).body();
        } catch (Failure unreachable) {
            return MissingNode.getInstance();
        }
    }

    private HttpCalls anyNode() {
        return nodes.get(ThreadLocalRandom.current().nextInt(nodes.size()));
    }
}
