package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.Failure;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.SandboxException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes requests from {@code twinbook sandbox}, so that every process is a child of {@code up} and ends with it. */
final class ControlServer implements AutoCloseable {
    private static final int THREADS = 4;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final byte[] authorization;
    private final SandboxControls sandbox;

    ControlServer(int port, String token, SandboxControls sandbox) {
        this.authorization = ("Bearer " + token).getBytes(StandardCharsets.UTF_8);
        this.sandbox = sandbox;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new SandboxException("cannot listen on port " + port, e);
        }
        server.setExecutor(threads);
    }

    void start() {
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return "http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String given = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        if (!MessageDigest.isEqual(authorization, given.getBytes(StandardCharsets.UTF_8))) {
            answer(exchange, 401, "this is not the sandbox's token");
            return;
        }
        try {
            carryOut(exchange);
            answer(exchange, 200, "done");
        } catch (Failure | IOException e) {
            answer(exchange, 400, String.valueOf(e.getMessage()));
        } catch (SandboxException | UnavailableException e) {
            answer(exchange, 503, String.valueOf(e.getMessage()));
        }
    }

    private void carryOut(HttpExchange exchange) throws IOException {
        switch (exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath()) {
            case "POST /" -> sandbox.obey(JSON.readValue(exchange.getRequestBody(), SandboxRequest.class));
            case "POST /advance" ->
                sandbox.advance(duration(JSON.readTree(exchange.getRequestBody())
                        .path("duration")
                        .asText()));
            case "POST /reset" -> sandbox.reset();
            default -> throw Failure.usage("the calls are POST /, /advance and /reset");
        }
    }

    private static Duration duration(String text) {
        try {
            return Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw Failure.usage("the duration must be in days, hours, minutes or seconds, such as P30D or PT1H30M");
        }
    }

    private static void answer(HttpExchange exchange, int status, String detail) throws IOException {
        try (exchange) {
            byte[] body = JSON.writeValueAsBytes(
                    Map.of("detail", detail, "time", LedgerClock.nowInMillis().toString()));
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
