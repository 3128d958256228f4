package dev.twinbook.app;

import static dev.twinbook.app.ReleasedData.STATE;
import static dev.twinbook.app.ReleasedData.STORED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.ZstdInputStream;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.gateway.access.Tokens;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Opens what the first release stored. The tests share one sandbox, and those that change its books come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ReleasedDataTest {
    private record Delivery(String body, HttpHeaders headers) {}

    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int RELEASED_EVENT_TYPES = 44;

    /** A row that is written again has another xmin. */
    private static final String ROW_VERSIONS = "select set_name, seq, account, xmin from books.%s order by 1, 2, 3";

    private static final Path SCRATCH = Twinbook.SCRATCH.path();
    private static final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
    private static volatile int merchantStatus = 500;
    private static HttpServer merchant;
    private static ReleasedData old;
    private static String loadedRows;

    /** The endpoint that is still owed a notification. */
    private static JsonNode kiosk;

    @BeforeAll
    static void open() throws IOException, InterruptedException {
        kiosk = ReleasedData.lines("endpoints.jsonl").get(1);
        URI url = URI.create(kiosk.get("url").asText());
        merchant = HttpServer.create();
        // The stored log names the port, so runs on one machine take turns.
        await().atMost(Duration.ofMinutes(10))
                .ignoreException(BindException.class)
                .untilAsserted(() -> merchant.bind(new InetSocketAddress(url.getHost(), url.getPort()), 0));
        merchant.createContext(url.getPath(), call -> {
            try (call) {
                String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
                deliveries.add(new Delivery(body, HttpHeaders.of(call.getRequestHeaders(), (name, value) -> true)));
                call.sendResponseHeaders(merchantStatus, -1);
            }
        });
        merchant.start();

        old = new ReleasedData(SCRATCH.resolve("released"));
        old.loadDatabase();
        loadedRows = old.query(ROW_VERSIONS.formatted("entries"));
        old.tellBank("down");
        old.start();
    }

    @AfterAll
    static void close() {
        try {
            old.close();
        } finally {
            merchant.stop(0);
        }
    }

    @Test
    @Order(1)
    void everyEventIsReadAndEveryAnswerIsKept() throws IOException {
        assertThat(Stream.of("local", "local-2", "sys")
                        .flatMap(set -> old.run("events --set " + set).succeeded().each("type").stream())
                        .distinct())
                .hasSize(RELEASED_EVENT_TYPES);
        old.assertAnswersAreKept();
    }

    @Test
    @Order(2)
    void theTablesAreUsedAsTheyWereAndTheStateIsRebuilt() throws IOException, InterruptedException {
        assertThat(old.run("audit").succeeded().out()).endsWith("No difference.\n");
        assertThat(old.query("select * from audit.findings")).isEmpty();
        assertThat(old.query(ROW_VERSIONS.formatted("unpacked_entries")))
                .isNotBlank()
                .isEqualTo(loadedRows);
        for (String set : List.of("local", "local-2", "sys")) {
            // The stored state lacks each command's token, so it must not be used. A new RocksDB has a new identity.
            String identity = STATE + "/sets/" + set + "/IDENTITY";
            assertThat(old.dir.resolve(identity))
                    .content()
                    .isNotEqualTo(Files.readString(STORED.resolve("sandbox/" + identity)));
        }
    }

    @Test
    @Order(3)
    void theStatementHasOnlyRepeats() {
        JsonNode again = old.run("reconcile input/statement.csv --account till --json")
                .lines()
                .get(0);

        assertThat(again.get("lines").asInt()).isEqualTo(4);
        assertThat(again.get("new_lines").asInt()).isZero();
        assertThat(again.get("breaks"))
                .extracting(open -> open.get("id").asInt())
                .containsExactly(3);
        assertThat(again.at("/proofs/0/unexplained").asText()).isEqualTo("0");
        assertThat(old.json("account bank-fees").get("balance").asLong()).isEqualTo(500);
    }

    @Test
    @Order(4)
    void tokensKeepTheirRightsAndTheirStoredHashesAreNoTokens() throws IOException {
        List<String> secrets = ReleasedData.lines("tokens.jsonl").stream()
                .map(token -> token.get("secret").asText())
                .toList();
        HttpCalls limited = old.api(secrets.get(0));
        String command = Files.readString(STORED.resolve("input/kiosk.json"));

        assertThat(limited.post("/v1/commands", command.getBytes(UTF_8))
                        .orFail()
                        .toString())
                .contains("\"accepted\"", "\"duplicate\":true");
        assertThat(limited.get("/v1/accounts/alice").status()).isEqualTo(403);
        assertThat(old.api(secrets.get(1)).get("/v1/accounts/shop").status()).isEqualTo(200);
        assertThat(old.api(secrets.get(2)).get("/v1/token").status()).isEqualTo(401);
        assertThat(old.api(Tokens.hash(secrets.get(0))).get("/v1/token").status())
                .isEqualTo(401);
    }

    @Test
    @Order(5)
    void openStepsFinishOnce() {
        long alice = old.json("account alice").get("balance").asLong();
        long till = old.json("account till").get("balance").asLong();

        old.tellBank("normal");
        await().atMost(TIMEOUT).until(() -> old.json("steps").get("steps").size() == 1);

        assertThat(old.json("steps").at("/steps/0/state").asText()).isEqualTo("disputed");
        assertThat(old.json("account alice").get("balance").asLong()).isEqualTo(alice);
        assertThat(old.json("account till").get("balance").asLong()).isEqualTo(till + 3_100);
    }

    @Test
    @Order(6)
    void anOwedNotificationIsSignedAndCountedWhenItIsGivenUp() throws WebhookVerificationException {
        assertNextIsSignedWith(kiosk.get("secret").asText());

        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(old.metrics().lines())
                        .contains(
                                "twinbook_notifications_given_up_total 1.0",
                                "twinbook_endpoint_secrets{state=\"unencrypted\"} 2.0"));
    }

    @Test
    @Order(7)
    void theBackupIsRestoredWhole() throws IOException, InterruptedException {
        // From here on it is a lone node that has no node_secret.
        old.setNodeSecret(null);
        old.restore(STORED.resolve("backup"));

        // A restore suspends tokens, and risk alerts are not in the log.
        old.assertAnswersAreKept("tokens", "alerts");
        assertThat(old.json("tokens").findValuesAsText("state"))
                .containsExactly("suspended", "revoked", "configured", "suspended");
        assertThat(old.run("audit").succeeded().out()).endsWith("No difference.\n");
    }

    @Test
    @Order(8)
    void aRotatedSecretIsInNoBackupAndAfterARestoreSignsOnlyWithTheSameConfiguration() throws Exception {
        assertThat(old.run("status").succeeded().out()).contains("endpoints rotate --state unencrypted");
        List<JsonNode> rotated = old.run("endpoints rotate --state unencrypted --json")
                .succeeded()
                .lines();
        assertThat(rotated).hasSize(2).last().extracting(each -> each.get("id")).isEqualTo(kiosk.get("id"));
        assertThat(old.json("status").get("endpoint_secrets"))
                .hasToString("{\"encrypted\":2,\"unencrypted\":0,\"key_missing\":0}");
        String oldSecret = kiosk.get("secret").asText();
        String newSecret = rotated.get(1).get("secret").asText();

        Path backup = SCRATCH.resolve("rotated");
        old.run("backup " + backup).succeeded();
        assertThat(unpacked(backup) + old.dump())
                .contains(randomPart(oldSecret))
                .doesNotContain(randomPart(newSecret), ownToken());

        old.setNodeSecret("a-secret-of-another-deployment");
        old.restore(backup);
        merchantStatus = 204;
        old.run("resume").succeeded();
        old.run("notifications resend " + notification().get("id").asText()).succeeded();
        JsonNode waiting = notification();
        assertThat(old.json("endpoints").findValuesAsText("secret_state")).containsOnly("key_missing");
        assertThat(old.run("status").out()).contains("Notifications wait");
        assertThat(old.run("audit").succeeded().out()).endsWith("No difference.\n");
        assertThat(notification()).isEqualTo(waiting);
        assertThat(deliveries).isEmpty();

        old.setNodeSecret(null);
        old.restart();
        assertNextIsSignedWith(oldSecret, newSecret);
    }

    private static JsonNode notification() {
        return old.json("notifications list " + kiosk.get("id").asText()).at("/notifications/0");
    }

    private static String ownToken() {
        return SandboxFile.read(old.dir).token();
    }

    private static String randomPart(String secret) {
        return secret.substring("whsec_".length(), secret.length() - 1);
    }

    private static String unpacked(Path backup) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(backup.resolve("log/sys"))) {
            for (Path file : files.toList()) {
                try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
                    text.append(new String(in.readAllBytes(), ISO_8859_1));
                }
            }
        }
        return text.toString();
    }

    private static void assertNextIsSignedWith(String... secrets) throws WebhookVerificationException {
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(deliveries)
                        .as(() -> notification().toString())
                        .isNotEmpty());
        Delivery delivery = deliveries.remove();
        for (String secret : secrets) {
            new Webhook(secret).verify(delivery.body(), delivery.headers());
        }
    }
}
