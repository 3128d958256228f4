package dev.twinbook.bench;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Clients in every city that pay into one Set, and send each payment again until it is acknowledged. */
public final class Payers implements AutoCloseable {
    private static final int PER_REQUEST = 10;
    private static final int REQUESTS_A_READ = 4;
    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(15);

    public final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

    /** Requests that had to be sent again. */
    public final AtomicLong repeated = new AtomicLong();

    /** Fresh reads that lacked a payment which was acknowledged before them. */
    public final AtomicLong staleReads = new AtomicLong();

    /** While it is set, no new payment is made. */
    public volatile boolean resting;

    private final String set;
    private final AtomicLong ids = new AtomicLong();
    private final List<Thread> clients = new ArrayList<>();
    private MonotonicTime lastPaidAt = MonotonicTime.now();
    private long maxGapNanos;
    private volatile boolean closed;

    public Payers(BenchSandbox product, List<String> cities, String set) {
        this.set = set;
        String open = """
                {"id":"open-%1$s","type":"open_account","account":"%1$s@%2$s","currency":"USD","allow_negative":true}""";
        pay(
                product.api(cities.get(0)),
                "[" + open.formatted("payer", set) + "," + open.formatted("payee", set) + "]",
                2);
        for (String city : cities) {
            HttpCalls api = new HttpCalls(
                    product.addresses().http(city), product.addresses().token(), ANSWER_LIMIT);
            Thread client = new Thread(() -> keepPaying(api), "payer-" + city);
            client.setDaemon(true);
            client.start();
            clients.add(client);
        }
    }

    public String payee() {
        return "payee@" + set;
    }

    private void keepPaying(HttpCalls api) {
        for (long requests = 0; !closed; requests++) {
            while (resting && !closed) {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
            if (requests % REQUESTS_A_READ == 0) {
                checkFreshRead(api);
            }
            List<String> batch = Stream.generate(() -> "pay-" + ids.incrementAndGet())
                    .limit(PER_REQUEST)
                    .toList();
            String body = batch.stream().map(id -> """
                            {"id":"%s","type":"transfer","from":"payer@%2$s","to":"payee@%2$s","amount":1,"currency":"USD"}""".formatted(id, set)).collect(Collectors.joining(",", "[", "]"));
            if (pay(api, body, PER_REQUEST)) {
                acknowledged.addAll(batch);
                noteProgress();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private void checkFreshRead(HttpCalls api) {
        long atLeast = acknowledged.size();
        try {
            HttpCalls.Answer answer = api.get("/v1/accounts/" + payee());
            if ((answer.status() == 200 || answer.status() == 404)
                    && answer.body().path("balance").asLong() < atLeast) {
                staleReads.incrementAndGet();
            }
        } catch (Failure unreachable) {
            // No answer is not a stale one.
        }
    }

    private boolean pay(HttpCalls api, String body, int commands) {
        while (!closed) {
            if (accepted(api, body) == commands) {
                return true;
            }
            repeated.incrementAndGet();
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return false;
    }

    private static long accepted(HttpCalls api, String body) {
        try {
            return api.post("/v1/commands", body.getBytes(StandardCharsets.UTF_8))
                    .body()
                    .valueStream()
                    .filter(reply -> reply.path("status").asText().equals("accepted"))
                    .count();
        } catch (Failure unreachable) {
            return 0;
        }
    }

    private synchronized void noteProgress() {

        maxGapNanos = Math.max(maxGapNanos, lastPaidAt.age().toNanos());
        lastPaidAt = MonotonicTime.now();
    }

    /** The longest time without any acknowledgement since this was last asked. */
    public synchronized Duration takeLongestGap() {
        Duration gap = Duration.ofNanos(maxGapNanos);
        maxGapNanos = 0;
        lastPaidAt = MonotonicTime.now();
        return gap;
    }

    /** More than can have been on their way when this was called. */
    public void awaitPayments() {
        int wanted = acknowledged.size() + 5 * clients.size() * PER_REQUEST;
        BenchRun.require(
                Waiting.until(Duration.ofMinutes(1), () -> acknowledged.size() >= wanted), "payments go on in " + set);
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        for (Thread client : clients) {
            client.join();
        }
    }
}
