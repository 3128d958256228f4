package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Card payments through a bank that takes 500 ms, and notifications to one endpoint that takes 200 ms. */
final class SlowPeerBench implements Bench.Scenario {
    private static final String CITY = "local";
    private static final int WORK_A_SECOND = 3_000;
    private static final int BACKLOG = 4_096;
    private static final Duration ENDPOINT_LATENCY = Duration.ofMillis(200);
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final Set<String> delivered = ConcurrentHashMap.newKeySet();
    private long commands;

    @Override
    public void measure(BenchRun run) throws IOException {
        long count = WORK_A_SECOND * run.length.toSeconds();
        try (BenchSandbox product = run.up()) {
            product.load(CITY).exactly(1, 1, 1, json -> json.append(Shop.opening("shop", false)));
            product.bank()
                    .post("/control", "{\"latency\":\"PT0.5S\"}".getBytes(UTF_8))
                    .orFail();
            time(run, "card payments, the bank takes 500 ms", product, count, 1, () -> product.balance(CITY, "shop"));
            product.bank()
                    .post("/control", "{\"latency\":\"PT0S\"}".getBytes(UTF_8))
                    .orFail();
            notifications(run, product, count);
        }
    }

    private void notifications(BenchRun run, BenchSandbox product, long count) throws IOException {
        System.setProperty("sun.net.httpserver.maxIdleConnections", Integer.toString(BACKLOG));
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        HttpServer endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        endpoint.createContext("/", call -> {
            call.getRequestBody().readAllBytes();
            timer.schedule(() -> answer(call), ENDPOINT_LATENCY.toMillis(), TimeUnit.MILLISECONDS);
        });
        endpoint.start();
        try {
            String url = "http://127.0.0.1:" + endpoint.getAddress().getPort();
            product.api(CITY)
                    .postJson("/v1/endpoints", Map.of("payee", "shop", "url", url))
                    .orFail();
            // An order is told of as created, paying and paid, one after another.
            time(run, "notifications, the endpoint takes 200 ms", product, count / 3, 3, delivered::size);
        } finally {
            endpoint.stop(0);
            timer.shutdownNow();
        }
    }

    private boolean answer(HttpExchange call) throws IOException {
        try (call) {
            call.sendResponseHeaders(204, -1);
            return delivered.add(call.getRequestHeaders().getFirst("webhook-id"));
        }
    }

    /** Twice, as the first round starts with cold code and few calls at once. The time runs until all is done. */
    private void time(BenchRun run, String work, BenchSandbox product, long orders, int perOrder, LongSupplier done)
            throws IOException {
        for (String round : new String[] {"cold", "warm"}) {
            long goal = done.getAsLong() + orders * perOrder;
            MonotonicTime started = MonotonicTime.now();
            product.load(CITY).exactly(2 * orders, 1, 1000, this::createOrPay);
            BenchRun.require(Waiting.until(TIMEOUT, () -> done.getAsLong() == goal), "all was done: " + work);
            run.print(work + ", " + round, "%,9.0f/s", orders * perOrder / BenchRun.seconds(started.age()));
        }
    }

    private void createOrPay(StringBuilder json) {
        long number = commands++;
        json.append("{\"id\":\"c")
                .append(number)
                .append("\",\"order\":\"o")
                .append(number / 2)
                .append(
                        number % 2 == 0
                                ? "\",\"type\":\"create_order\",\"payee\":\"shop\",\"amount\":1,\"currency\":\"USD\"}"
                                : "\",\"type\":\"pay_order\",\"channel\":\"sandbox\"}");
    }
}
