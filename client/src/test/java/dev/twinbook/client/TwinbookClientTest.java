package dev.twinbook.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Against scripted nodes, which fail in ways that a real one cannot be made to on cue. */
class TwinbookClientTest {
    private static final Response HANG_UP = new Response(0, Response.JSON.missingNode());

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void eachSetAppliesItsCommandsOnceAndInOrderWhateverFails() throws IOException {
        Random random = new Random(7);
        List<String> applied = new CopyOnWriteArrayList<>();
        Set<String> known = new HashSet<>();
        String flaky = node(array -> {
            Set<String> waitingSets = new HashSet<>();
            Response response = replies(array, id -> {
                String set = id.substring(0, 1);
                if (waitingSets.contains(set) || random.nextInt(700) == 0) {
                    waitingSets.add(set);
                    return "retry";
                }
                if (known.add(id)) {
                    applied.add(id);
                }
                return "accepted";
            });
            return switch (requests.size() % 4) {
                case 1 -> HANG_UP;
                case 3 -> problem(503, "busy");
                default -> response;
            };
        });
        List<String> ids = IntStream.range(0, 4_000)
                .mapToObj(i -> (i % 3 == 0 ? "a" : "b") + i)
                .toList();

        try (TwinbookClient client = new TwinbookClient(List.of(flaky), "token")) {
            List<Reply> replies =
                    client.sendAll(ids.stream().map(TwinbookClientTest::command).toList());

            assertThat(replies.stream().map(Reply::id).toList()).isEqualTo(ids);
            assertThat(replies).allMatch(reply -> reply.status() == Reply.Status.ACCEPTED);
        }
        for (String set : List.of("a", "b")) {
            assertThat(applied.stream().filter(id -> id.startsWith(set)).toList())
                    .isEqualTo(ids.stream().filter(id -> id.startsWith(set)).toList());
        }
        assertThat(requests).hasSizeLessThan(400).allMatch(array -> array.size() <= 1_000);
    }

    @Test
    void goesOnToANodeThatGetsThingsDone() throws IOException {
        List<String> nodes = List.of(
                node(array -> HANG_UP),
                node(array -> replies(array, id -> "retry")),
                node(array -> replies(array, id -> "accepted")));
        try (TwinbookClient client = new TwinbookClient(nodes, "token")) {
            assertThat(client.send(command("a")).status()).isEqualTo(Reply.Status.ACCEPTED);
        }
        assertThat(new HashSet<>(requests)).hasSize(1);
    }

    @Test
    void aPendingCommandHoldsUpNoOtherAndEndsWithItsOutcome() throws IOException {
        AtomicBoolean bankAnswered = new AtomicBoolean();
        String node = node(array ->
                replies(array, id -> !id.equals("slow") ? "accepted" : bankAnswered.get() ? "rejected" : "pending"));
        try (TwinbookClient client = new TwinbookClient(List.of(node), "token")) {
            CompletableFuture<Reply> slow = client.submit(command("slow"));
            assertThat(client.send(command("quick")).status()).isEqualTo(Reply.Status.ACCEPTED);
            assertThat(slow).isNotDone();

            bankAnswered.set(true);
            assertThat(slow.join().status()).isEqualTo(Reply.Status.REJECTED);
        }
    }

    @Test
    void whenTimeoutRunsOutAnUnknownOutcomeIsNeverAReply() throws IOException {
        AtomicBoolean stored = new AtomicBoolean();
        String node = node(
                array -> replies(array, id -> id.equals("stored") && !stored.getAndSet(true) ? "pending" : "retry"));
        try (TwinbookClient client = new TwinbookClient(List.of(node), "token", Duration.ofSeconds(2))) {
            assertThat(client.send(command("stored")).status()).isEqualTo(Reply.Status.PENDING);
            assertThatThrownBy(() -> client.send(command("lost")))
                    .hasMessageContaining("lost is unknown")
                    .matches(failure -> ((TwinbookException) failure).isTemporary());
        }
    }

    @Test
    void oneCommandThatIsTooLargeSparesItsNeighbours() throws IOException {
        String node = node(array -> array.findValuesAsText("id").contains("huge")
                ? problem(413, "too large")
                : replies(array, id -> "accepted"));
        try (TwinbookClient client = new TwinbookClient(List.of(node), "token")) {
            assertThat(client.sendAll(List.of(command("a"), command("huge"), command("b"))))
                    .extracting(Reply::message)
                    .containsExactly(null, "too large", null);
        }
    }

    @Test
    void aWrongTokenIsNotTriedAgain() throws IOException {
        try (TwinbookClient client = new TwinbookClient(List.of(node(array -> problem(403, "no scope"))), "token")) {
            assertThatThrownBy(() -> client.send(command("a")))
                    .hasMessage("no scope")
                    .matches(failure -> !((TwinbookException) failure).isTemporary());
        }
        assertThat(requests).hasSize(1);
    }

    @Test
    void closingSendsWhatIsQueued() throws IOException {
        TwinbookClient client = new TwinbookClient(List.of(node(array -> replies(array, id -> "accepted"))), "token");
        CompletableFuture<Reply> reply = client.submit(command("a"));
        client.close();

        assertThat(reply).isCompleted();
        assertThatThrownBy(() -> client.submit(command("b"))).hasMessage("the client is closed");
    }

    private static Command command(String id) {
        return Command.transfer(id, "alice", "bob", 1, "USD");
    }

    private static Response replies(JsonNode array, Function<String, String> status) {
        ArrayNode replies = Response.JSON.createArrayNode();
        array.findValuesAsText("id")
                .forEach(id -> replies.addObject().put("id", id).put("status", status.apply(id)));
        return new Response(200, replies);
    }

    private static Response problem(int status, String detail) {
        return new Response(status, Response.JSON.createObjectNode().put("detail", detail));
    }

    private String node(Function<JsonNode, Response> script) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/commands", exchange -> {
            try (exchange) {
                JsonNode request = Response.JSON.readTree(exchange.getRequestBody());
                requests.add(request);
                answer(exchange, script.apply(request));
            }
        });
        server.start();
        servers.add(server);
        return "http://localhost:" + server.getAddress().getPort();
    }

    private static void answer(HttpExchange exchange, Response response) throws IOException {
        if (!response.equals(HANG_UP)) {
            byte[] body = Response.JSON.writeValueAsBytes(response.body());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(response.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
