package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Callers who pay one cent again and again, each to an account of its own, and send each id until it is accepted. */
final class RetryingPayers {
    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final List<HttpCalls> nodes;
    private final List<CompletableFuture<Long>> counts = new ArrayList<>();
    private final Queue<MonotonicTime> acknowledged = new ConcurrentLinkedQueue<>();
    private volatile boolean stopping;

    RetryingPayers(List<HttpCalls> nodes, int callers) {
        this.nodes = nodes;
        send(nodes.get(0), Shop.opening("bank", true));
        for (int i = 0; i < callers; i++) {
            HttpCalls node = nodes.get(i % nodes.size());
            String payee = "payee-" + i;
            send(node, Shop.opening(payee, false));
            counts.add(CompletableFuture.supplyAsync(() -> pay(node, payee), task -> new Thread(task).start()));
        }
    }

    private long pay(HttpCalls node, String payee) {
        long paid = 0;
        while (!stopping) {
            send(node, """
                    {"id":"%1$s-%2$s","type":"transfer","from":"bank","to":"%1$s","amount":1,"currency":"USD"}""".formatted(payee, paid++));
            acknowledged.add(MonotonicTime.now());
            Waiting.sleep(PAUSE);
        }
        return paid;
    }

    private static void send(HttpCalls node, String command) {
        BenchRun.require(Waiting.until(TIMEOUT, () -> isAccepted(node, command)), command + " is accepted");
    }

    private static boolean isAccepted(HttpCalls node, String command) {
        try {
            JsonNode reply = node.post("/v1/commands", command.getBytes(UTF_8)).body();
            String status = reply.path("status").asText();
            BenchRun.require(!status.equals("rejected"), command + " is not rejected: " + reply);
            return status.equals("accepted");
        } catch (Failure unanswered) {
            return false;
        }
    }

    /** Waits for the first acknowledgement after a moment, and says how long after it that came. */
    Duration firstAfter(MonotonicTime moment) {
        BenchRun.require(
                Waiting.until(
                        TIMEOUT,
                        () -> acknowledged.stream()
                                .anyMatch(at -> at.since(moment).toNanos() > 0)),
                "payments go on");
        return acknowledged.stream()
                .map(at -> at.since(moment))
                .filter(wait -> wait.toNanos() > 0)
                .min(Duration::compareTo)
                .orElseThrow();
    }

    void stop() {
        stopping = true;
    }

    /** Stops, and requires that each acknowledged payment is in the books exactly once. */
    long finish() {
        stop();
        for (int i = 0; i < counts.size(); i++) {
            long paid = counts.get(i).join();
            long balance = nodes.get(0)
                    .get("/v1/accounts/payee-" + i)
                    .orFail()
                    .path("balance")
                    .asLong();
            BenchRun.require(balance == paid, "payee-" + i + " has the " + paid + " acknowledged, not " + balance);
        }
        return acknowledged.size();
    }
}
