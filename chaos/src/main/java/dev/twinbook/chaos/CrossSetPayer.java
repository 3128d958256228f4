package dev.twinbook.chaos;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.ledger.rules.SystemAccounts;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A client that keeps sending a cent from one Set to another, so that sagas are open whenever a fault strikes. */
final class CrossSetPayer implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(8);

    private final HttpCalls api;
    private final String fromSet;
    private final String from;
    private final String to;
    private final Thread thread = new Thread(this::keepSending, "cross-set-payer");
    private final AtomicLong taken = new AtomicLong();
    private volatile boolean resting;
    private volatile boolean closed;

    CrossSetPayer(BenchSandbox product, String fromSet, String toSet) {
        api = new HttpCalls(product.addresses().http(null), product.addresses().token(), ANSWER_LIMIT);
        this.fromSet = fromSet;
        from = "to-" + toSet + "@" + fromSet;
        to = "from-" + fromSet + "@" + toSet;
        open(from);
        open(to);
        thread.setDaemon(true);
        thread.start();
    }

    private void open(String account) {
        send("""
                {"id":"open-%s","type":"open_account","account":"%s","currency":"USD","allow_negative":true}""".formatted(account.replace('@', '-'), account));
    }

    private void keepSending() {
        while (!closed) {
            if (!resting) {
                send("""
                        {"id":"%s-%d","type":"transfer","from":"%s","to":"%s","amount":1,"currency":"USD"}""".formatted(from.replace('@', '-'), taken.get(), from, to));
                taken.incrementAndGet();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private void send(String command) {
        while (!closed && !isTaken(command)) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private boolean isTaken(String command) {
        try {
            HttpCalls.Answer answer = api.post("/v1/commands", command.getBytes(StandardCharsets.UTF_8));
            return Set.of("accepted", "pending")
                    .contains(answer.body().path("status").asText());
        } catch (Failure unreachable) {
            return false;
        }
    }

    void rest(boolean resting) {
        this.resting = resting;
    }

    /** Whether each cent that was taken has left once and arrived once. Every payer must be resting. */
    boolean hasArrived() {
        long cents = taken.get();
        return cents > 0
                && holds(from, -cents)
                && holds(to, cents)
                && holds(SystemAccounts.inFlight("USD", fromSet), 0);
    }

    private boolean holds(String account, long balance) {
        HttpCalls.Answer answer = api.get("/v1/accounts/" + account);
        return answer.status() == 200 && answer.body().path("balance").asLong() == balance;
    }

    @Override
    public String toString() {
        return taken + " cents from " + from + " to " + to;
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        thread.join();
    }
}
