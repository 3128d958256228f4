package dev.twinbook.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.sandbox.Ports;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortLimitsTest {
    private static final String TOKEN = "the-token-of-the-test";
    private static final String AUTHORIZATION = "Authorization: Bearer " + TOKEN;
    private static final String HOST = "Host: x";
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final int WORKERS = 8;

    private final List<Socket> connections = new ArrayList<>();
    private final AtomicInteger working = new AtomicInteger();
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private final Api api = routes -> {
        routes.get("/quick", Scope.READ, call -> completedFuture(Answer.json(true)));
        routes.get("/", Scope.READ, call -> completedFuture(Answer.json(true)));
        routes.post("/quick", Scope.READ, call -> completedFuture(Answer.json(true)));
        routes.get("/slow", Scope.READ, Endpoint.blocking(call -> {
            working.incrementAndGet();
            return Answer.json(released.join());
        }));
    };
    private final HttpPort port = HttpPort.admin(
            new PortSettings(
                    Ports.LOOPBACK,
                    Ports.free(),
                    null,
                    Allowlist.ANYONE,
                    Allowlist.ANYONE,
                    hash -> Optional.ofNullable(
                            Map.of(Tokens.hash(TOKEN), new Identity("reader", Set.of(Scope.READ), List.of()))
                                    .get(hash))),
            List.of(api),
            new SimpleMeterRegistry());

    @AfterEach
    void stop() throws IOException {
        released.complete(true);
        for (Socket connection : connections) {
            connection.close();
        }
        port.close();
    }

    @Test
    void aRequestLineMayHave8KiB() throws IOException {
        String call = "GET /quick?x=" + "x".repeat(8_192 - "GET /quick?x= HTTP/1.1".length());

        assertThat(status(send(call))).isEqualTo(200);
        assertThat(status(send(call + "x"))).isEqualTo(414);
    }

    @Test
    void theHeadersMayHave8KiB() throws IOException {
        String header = "X: " + "x".repeat(8_192 - (HOST + AUTHORIZATION + "X: ").length());

        assertThat(status(send("GET /quick", header))).isEqualTo(200);
        assertThat(status(send("GET /quick", header + "x"))).isEqualTo(431);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X: no host",
                "Host:",
                "Host: my_node:7400",
                "Host: ::1",
                "Host: a b",
                "Host: x:port",
                "Host: %41"
            })
    void theHostHeaderIsIgnored(String host) throws IOException {
        assertThat(status(send(List.of("GET /quick HTTP/1.1", host, AUTHORIZATION))))
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "GET /, 200",
        "GET //, 404",
        "GET /quick/, 404",
        "GET //quick, 404",
        "GET /quick/x, 404",
        "GET /%71uick, 404",
        "GET /%zz, 404",
        "HEAD /quick, 200",
        "PUT /quick, 405",
        "PUT /quick/, 404"
    })
    void aPathIsMatchedAsItWasSent(String call, int status) throws IOException {
        assertThat(status(send(call))).isEqualTo(status);
    }

    @Test
    void aBodyMayHave25MiB() throws IOException {
        Socket full = send("POST /quick", "Content-Length: " + (25 << 20));
        full.getOutputStream().write(new byte[25 << 20]);

        assertThat(status(full)).isEqualTo(200);
        assertThat(status(send("POST /quick", "Content-Length: " + ((25 << 20) + 1), "Expect: 100-continue")))
                .isEqualTo(413);
    }

    @Test
    void aThousandRequestsMayWaitForAWorker() throws IOException {
        for (int i = 0; i < WORKERS; i++) {
            send("GET /slow");
        }
        await().atMost(TIMEOUT).until(() -> working.get() == WORKERS);
        for (int i = 0; i < 1_001; i++) {
            send("GET /slow");
        }
        await().atMost(TIMEOUT).until(this::anyIsAnswered);
        released.complete(true);

        List<Integer> statuses = new ArrayList<>();
        for (Socket connection : connections) {
            statuses.add(status(connection));
        }
        assertThat(statuses).filteredOn(status -> status != 200).containsExactly(429);
    }

    private boolean anyIsAnswered() throws IOException {
        for (Socket connection : connections) {
            if (connection.getInputStream().available() > 0) {
                return true;
            }
        }
        return false;
    }

    private Socket send(String call, String... headers) throws IOException {
        List<String> lines = new ArrayList<>(List.of(call + " HTTP/1.1", HOST, AUTHORIZATION));
        lines.addAll(List.of(headers));
        return send(lines);
    }

    private Socket send(List<String> lines) throws IOException {
        Socket connection = new Socket(InetAddress.getLoopbackAddress(), port.port());
        connections.add(connection);
        connection.setSoTimeout((int) TIMEOUT.toMillis());
        connection.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8));
        return connection;
    }

    private static int status(Socket connection) throws IOException {
        return Integer.parseInt(new String(connection.getInputStream().readNBytes(12), UTF_8).substring(9));
    }
}
