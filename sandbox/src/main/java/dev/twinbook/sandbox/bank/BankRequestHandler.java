package dev.twinbook.sandbox.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.twinbook.runtime.time.LedgerClock;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers the calls on the simulated bank's lines, as its script says. */
final class BankRequestHandler implements HttpHandler {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> PAYMENTS = Set.of("charge", "refund", "payout");
    private static final Duration MAX_HANG = Duration.ofMinutes(1);
    private static final int CALLBACK_TRIES = 8;

    /** How often each call came, by line and operation, such as {@code a/charge}. */
    final Map<String, Long> calls = new ConcurrentHashMap<>();

    /** How long it takes over each answer but a probe's. */
    volatile Duration latency = Duration.ZERO;

    final AtomicInteger mostPaymentsAtOnce = new AtomicInteger();

    private final AtomicInteger paymentsAtOnce = new AtomicInteger();
    private final BankBooks books;
    private final BankProtocol wire;
    private final List<URI> callbacks;
    private final ScheduledExecutorService clerk;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private BankScript script = BankScript.always(Behaviour.NORMAL);

    BankRequestHandler(BankBooks books, BankProtocol wire, List<URI> callbacks, ScheduledExecutorService clerk) {
        this.books = books;
        this.wire = wire;
        this.callbacks = callbacks;
        this.clerk = clerk;
    }

    synchronized void tell(BankScript next) {
        script = next;
    }

    /** Behaves as when it was new. */
    void reset() {
        tell(BankScript.always(Behaviour.NORMAL));
        latency = Duration.ZERO;
        calls.clear();
        mostPaymentsAtOnce.set(0);
    }

    private synchronized BankScript scriptFor(String line, boolean payment) {
        BankScript now = script;
        if (!now.covers(line, payment)) {
            return BankScript.always(Behaviour.NORMAL);
        }
        script = now.afterOneUse();
        return now;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String call = exchange.getRequestURI().getPath().substring(1);
        String operation = call.substring(call.indexOf('/') + 1);
        byte[] body = BankProtocol.body(exchange);
        if (!wire.isSigned(operation, body, exchange.getRequestHeaders().getFirst(BankProtocol.SIGNATURE))) {
            BankProtocol.reply(exchange, 401, "text/plain", "the signature is missing, wrong or stale\n");
            return;
        }
        calls.merge(call, 1L, Long::sum);
        BankScript told = scriptFor(call.substring(0, call.indexOf('/')), PAYMENTS.contains(operation));
        switch (told.behave()) {
            case HANG -> later(MAX_HANG, exchange::close);
            case DOWN -> BankProtocol.reply(exchange, 503, "text/plain", "closed for maintenance\n");
            default -> {
                String answer = answer(operation, JSON.readTree(body), told);
                int payments = PAYMENTS.contains(operation) ? 1 : 0;
                mostPaymentsAtOnce.accumulateAndGet(paymentsAtOnce.addAndGet(payments), Math::max);
                later(operation.equals("probe") ? Duration.ZERO : latency, () -> {
                    paymentsAtOnce.addAndGet(-payments);
                    try {
                        deliver(exchange, told.behave(), answer);
                    } catch (IOException e) {
                        exchange.close();
                    }
                });
            }
        }
    }

    private void deliver(HttpExchange exchange, Behaviour behave, String answer) throws IOException {
        books.sync();
        if (behave == Behaviour.DROP) {
            exchange.close();
            return;
        }
        String said = behave == Behaviour.GARBAGE ? "<html>\0" + answer.substring(0, answer.length() / 2) : answer;
        exchange.getResponseHeaders().set(BankProtocol.SIGNATURE, wire.sign("answer", said.getBytes(UTF_8)));
        BankProtocol.reply(exchange, 200, "application/json", said);
    }

    private String answer(String operation, JsonNode request, BankScript told) throws IOException {
        String id = request.path("id").asText();
        if (operation.equals("probe")) {
            return "{\"status\":\"ok\"}";
        }
        if (!PAYMENTS.contains(operation)) {
            BankBooks.Payment known = books.find(id);
            return known != null ? describe(known) : JSON.writeValueAsString(Map.of("id", id, "status", "not_found"));
        }
        Duration delay = told.behave() == Behaviour.LATE ? told.delay() : Duration.ZERO;
        BankBooks.Payment payment = books.book(new BankBooks.Payment(
                id,
                operation,
                request.path("set").asText(),
                request.path("amount").asLong(),
                request.path("currency").asText(),
                request.path("charge").textValue(),
                told.behave() != Behaviour.DECLINE,
                LedgerClock.now().toEpochMilli() + delay.toMillis()));
        if (told.behave() == Behaviour.LATE || told.behave() == Behaviour.TWICE) {
            books.sync();
            later(delay.plusMillis(1), () -> callBack(payment, 0));
        }
        if (told.behave() == Behaviour.TWICE) {
            callBack(payment, 0);
        }
        return describe(payment);
    }

    private String describe(BankBooks.Payment payment) {
        return JSON.createObjectNode()
                .put("id", payment.id())
                .put("set", payment.set())
                .put("status", books.status(payment))
                .put("amount", payment.amount())
                .put("currency", payment.currency())
                .toString();
    }

    /** Takes back a payout or refund that it had paid, and calls back that it has failed. */
    void sendBack(String id) throws IOException {
        BankBooks.Payment payment = books.sendBack(id);
        books.sync();
        callBack(payment, 0);
    }

    /** Tries each node in turn. If none takes it, the answer waits for a query. */
    private void callBack(BankBooks.Payment payment, int tries) {
        // After a reset, the books no longer have the payment, and another may have its id.
        if (callbacks.isEmpty() || tries == CALLBACK_TRIES || !payment.equals(books.find(payment.id()))) {
            return;
        }
        byte[] body = describe(payment).getBytes(UTF_8);
        HttpRequest request = HttpRequest.newBuilder(callbacks.get(tries % callbacks.size()))
                .timeout(Duration.ofSeconds(10))
                .header("Content-Type", "application/json")
                .header(BankProtocol.SIGNATURE, wire.sign("callback", body))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        http.sendAsync(request, HttpResponse.BodyHandlers.discarding()).whenComplete((response, fault) -> {
            if (response != null && response.statusCode() == 200) {
                calls.merge("callbacks taken", 1L, Long::sum);
            } else {
                later(Duration.ofSeconds(1), () -> callBack(payment, tries + 1));
            }
        });
    }

    private void later(Duration delay, Runnable task) {
        clerk.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
}
