package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.submit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class NotificationTest {
    private record Heard(String path, HttpHeaders headers, String body) {
        String id() {
            return headers.firstValue("webhook-id").orElseThrow();
        }

        String what() {
            JsonNode message = Json.read(body, JsonNode.class);
            return message.get("type").asText() + " "
                    + message.at("/data/order").asText();
        }
    }

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final List<Heard> heard = new CopyOnWriteArrayList<>();
    private volatile int status = 204;
    private HttpServer merchant;

    @BeforeEach
    void listen() throws IOException {
        merchant = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        merchant.createContext("/", this::answer);
        merchant.createContext("/silent", call -> {});
        merchant.start();
    }

    @AfterEach
    void stop() {
        merchant.stop(0);
    }

    private void answer(HttpExchange call) throws IOException {
        int answer = status;
        heard.add(new Heard(
                call.getRequestURI().toString(),
                HttpHeaders.of(call.getRequestHeaders(), (name, value) -> true),
                new String(call.getRequestBody().readAllBytes(), UTF_8)));
        call.getResponseHeaders().add("Location", "/elsewhere");
        call.sendResponseHeaders(answer, -1);
        call.close();
    }

    private static JsonNode json(String words) {
        return onSandbox((words + " --json").split(" ", -1)).succeeded().lines().get(0);
    }

    private JsonNode register(String payee, String path) {
        return json("endpoints add " + payee + " http://127.0.0.1:"
                + merchant.getAddress().getPort() + path);
    }

    private static void sell(String order, String payee) {
        submit("""
                {"id":"c-%1$s","type":"create_order","order":"%1$s","payee":"%2$s","amount":5,"currency":"USD","reference":"½ \\"x\\""}
                {"id":"p-%1$s","type":"pay_order","order":"%1$s","payer":"%2$s"}""".formatted(order, payee)).succeeded();
    }

    private static JsonNode listed(String endpoint, String options) {
        return json("notifications list " + endpoint + options).get("notifications");
    }

    private static void awaitDelivered(String endpoint, int count) {
        await().atMost(TIMEOUT)
                .until(() -> listed(endpoint, " --limit 1000 --state delivered").size() == count);
    }

    @Test
    void whatIsOwedOutlastsARebuildOfTheStateAndWhatWasDeliveredIsNotSentAgain() throws WebhookVerificationException {
        submit(open("told", true)).succeeded();
        JsonNode added = register("told", "/hooks?shop=1");
        String endpoint = added.get("id").asText();
        String secret = added.get("secret").asText();
        sell("told-1", "told");
        awaitDelivered(endpoint, 2);
        assertThat(heard)
                .extracting(Heard::what)
                .containsExactly("order.created told-1@local", "order.paid told-1@local");
        Heard first = heard.get(0);
        heard.clear();

        status = 307;
        sell("told-2", "told");
        await().atMost(TIMEOUT).until(() -> heard.size() >= 2);
        assertThat(listed(endpoint, " --state pending").at("/1/result").asText())
                .isEqualTo("HTTP 307");
        onSandbox("sandbox", "kill", "local", "nodes").succeeded();
        assertThat(heard).extracting(Heard::what).containsOnly("order.created told-2@local");
        new ServerFolder(ConfigFile.read(Sandbox.configIn(Twinbook.DIR))
                        .city("local")
                        .nodes()
                        .get(0)
                        .state()
                        .resolve("sets"))
                .deleteAll();
        status = 204;
        onSandbox("sandbox", "start", "local", "nodes").succeeded();
        awaitDelivered(endpoint, 4);
        assertThat(heard.stream().map(Heard::what).distinct())
                .containsExactly("order.created told-2@local", "order.paid told-2@local");
        assertThat(heard.stream().map(Heard::id).distinct()).hasSize(2);

        json("notifications resend " + first.id());
        await().atMost(TIMEOUT).until(() -> heard.get(heard.size() - 1).id().equals(first.id()));
        assertThat(heard.get(heard.size() - 1).body()).isEqualTo(first.body());
        for (Heard each : heard) {
            new Webhook(secret).verify(each.body(), each.headers());
            assertThat(each.path()).isEqualTo("/hooks?shop=1");
        }
        assertThat(json("endpoints").toString()).contains(endpoint).doesNotContain(secret);
        json("endpoints remove " + endpoint);
        assertThat(json("endpoints").toString()).doesNotContain(endpoint);
    }

    @Test
    void aSilentEndpointDelaysNoOtherOnTheSameServer() {
        submit(open("twice", true)).succeeded();
        String silent = register("twice", "/silent").get("id").asText();
        String healthy = register("twice", "/hooks").get("id").asText();
        IntStream.range(0, 60).forEach(i -> sell("twice-" + i, "twice"));

        awaitDelivered(healthy, 120);
        assertThat(heard).hasSize(120);
        assertThat(listed(silent, " --limit 1000 --state pending")).hasSize(120);
        JsonNode page = json("notifications list " + healthy);
        assertThat(page.get("notifications")).hasSize(100);
        assertThat(listed(healthy, " --cursor " + page.get("next").asText())).hasSize(20);
        json("endpoints remove " + silent);
        json("endpoints remove " + healthy);
    }

    @Test
    void aPrefixCoversLaterAccountsInEverySetAndTheirTransfers() {
        String url = " http://127.0.0.1:" + merchant.getAddress().getPort();
        JsonNode added = json("endpoints add --max-in-flight 3 --prefix stall:" + url + "/all");
        String all = added.get("id").asText();
        String far = json("endpoints add --prefix stall:@local-2" + url + "/far")
                .get("id")
                .asText();
        AtomicInteger unanswered = new AtomicInteger();
        merchant.createContext("/capped", call -> unanswered.incrementAndGet());
        String capped = json("endpoints add --max-in-flight 1 --prefix stall:" + url + "/capped")
                .get("id")
                .asText();
        assertThat(added.get("max_in_flight").asInt()).isEqualTo(3);
        submit(
                        open("stall:1", true),
                        open("stall:2@local-2", true),
                        open("no-stall", true),
                        Twinbook.transfer("stall-across", "stall:1", "stall:2@local-2", 7))
                .succeeded();
        sell("stall-order", "stall:1");
        sell("no-stall-order", "no-stall");

        awaitDelivered(all, 4);
        awaitDelivered(far, 1);
        assertThat(heard)
                .extracting(each -> each.path() + " " + each.what().strip())
                .containsExactlyInAnyOrder(
                        "/all transfer.sent",
                        "/all transfer.received",
                        "/far transfer.received",
                        "/all order.created stall-order@local",
                        "/all order.paid stall-order@local");
        await().atMost(TIMEOUT).until(() -> unanswered.get() > 0);
        int calls = unanswered.get();
        int timedOut = listed(capped, "").findValues("tries").stream()
                .mapToInt(JsonNode::asInt)
                .sum();
        assertThat(calls).as("both Sets share the one call").isLessThanOrEqualTo(1 + timedOut);
        json("endpoints remove " + capped);
        assertThat(heard).extracting(Heard::id).doesNotHaveDuplicates();
        JsonNode page = json("notifications list " + all + " --limit 1");
        assertThat(listed(all, " --cursor " + page.get("next").asText())).hasSize(3);
        json("notifications resend " + page.at("/notifications/0/id").asText());
        await().atMost(TIMEOUT).until(() -> heard.size() == 6);
        json("endpoints remove " + all);
        json("endpoints remove " + far);
    }

    @Test
    void mistakesAreNamed() {
        submit(open("mistaken", true)).succeeded();
        assertThat(onSandbox("endpoints", "add", "mistaken", "shop").err()).contains("must be http or https");
        assertThat(onSandbox("endpoints", "add", "no-such-payee", "shop").err()).contains("there is no account");
        assertThat(onSandbox("endpoints", "rotate").err()).contains("either an endpoint's id or --state");
        assertThat(onSandbox("endpoints", "rotate", "ep_0").err()).contains("there is no endpoint");
        String endpoint = register("mistaken", "/hooks").get("id").asText();
        for (String overlap : List.of("7d", "-PT1S", "P366D")) {
            assertThat(onSandbox("endpoints", "rotate", endpoint, "--overlap=" + overlap)
                            .err())
                    .contains("overlap must be a duration");
        }
        json("endpoints remove " + endpoint);
        assertThat(onSandbox("notifications", "resend", "nonsense").err()).contains("there is no notification");
        assertThat(Twinbook.api().post("/v1/endpoints", "null".getBytes(UTF_8)).status())
                .isEqualTo(400);
    }
}
