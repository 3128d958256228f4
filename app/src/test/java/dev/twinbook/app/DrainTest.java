package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.schemas.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DrainTest {
    private static final int CALLERS = 16;

    private final int port = URI.create(Twinbook.up().http(null).get(0)).getPort();
    private final String token = Twinbook.up().token();
    private final AtomicLong accepted = new AtomicLong();

    @Test
    void onSigtermEveryRequestGetsItsAnswer() throws Exception {
        Twinbook.submit(Twinbook.open("drain-payer", true), Twinbook.open("drain-payee", false))
                .succeeded();
        ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
        try {
            List<Future<Void>> callers = new ArrayList<>();
            for (int i = 0; i < CALLERS; i++) {
                Socket connection = connect();
                callers.add(threads.submit(() -> payUntilTurnedDown(connection)));
            }
            await().atMost(Duration.ofMinutes(2)).until(() -> accepted.get() > 500);

            onSandbox("sandbox", "stop", "local", "nodes").succeeded();

            for (Future<Void> caller : callers) {
                caller.get();
            }
        } finally {
            threads.shutdownNow();
            onSandbox("sandbox", "start", "local", "nodes").succeeded();
        }
        assertThat(Twinbook.balance("drain-payee")).isEqualTo(accepted.get());
    }

    /** Over a bare socket, since HTTP clients hide a dropped connection by trying again. */
    private Void payUntilTurnedDown(Socket connection) throws IOException {
        try (connection) {
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(connection.getInputStream(), StandardCharsets.ISO_8859_1));
            Map<String, String> headers = Map.of();
            for (int n = 0; !"close".equals(headers.get("connection")); n++) {
                String id = "drain-" + connection.getLocalPort() + "-" + n;
                String command = Twinbook.transfer(id, "drain-payer", "drain-payee", 1);
                String request = "POST /v1/commands HTTP/1.1\r\nHost: node\r\nAuthorization: Bearer " + token
                        + "\r\nContent-Length: " + command.length() + "\r\n\r\n" + command;
                connection.getOutputStream().write(request.getBytes(StandardCharsets.ISO_8859_1));

                assertThat(in.readLine()).as("the answer to " + id).startsWith("HTTP/1.1 ");
                headers = headers(in);
                String status = Json.read(body(in, Integer.parseInt(headers.get("content-length"))), JsonNode.class)
                        .path("status")
                        .asText();
                assertThat(status).isIn("accepted", "retry");
                accepted.addAndGet(status.equals("accepted") ? 1 : 0);
            }
        }
        assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);
        return null;
    }

    private Socket connect() throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), port);
    }

    private static Map<String, String> headers(BufferedReader in) throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = in.readLine(); !line.isEmpty(); line = in.readLine()) {
            String[] parts = line.toLowerCase(Locale.ROOT).split(": ", 2);
            headers.put(parts[0], parts[1]);
        }
        return headers;
    }

    private static String body(BufferedReader in, int length) throws IOException {
        StringBuilder body = new StringBuilder();
        while (body.length() < length) {
            body.append((char) in.read());
        }
        return body.toString();
    }
}
