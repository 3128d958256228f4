package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.submit;
import static dev.twinbook.app.Twinbook.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ProtectionTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final HttpCalls api = Twinbook.api();

    @Test
    void aStuckSetIsRoutedAroundAndRestarted() throws Exception {
        submit(open("chain@local", false), open("chain@local-2", false)).succeeded();
        assertThat(post(order("any-0")).path("message").asText()).contains("merchants add");
        onSandbox("merchants", "add", "chain", "local", "local-2").succeeded();
        await().atMost(TIMEOUT)
                .until(() -> stateOf("set:local").equals("healthy")
                        && stateOf("set:local-2").equals("healthy"));
        List<String> placed = setsOfOrders("well");
        assertThat(placed).containsOnly("local", "local-2");
        assertThat(post(order("well-1")).path("duplicate").asBoolean()).isTrue();

        PostgresSettings postgres = new PostgresSettings(
                Twinbook.up().city("local").path("postgres").asText());
        Instant before = Instant.now();
        CompletableFuture<JsonNode> stuck;
        try (Connection lock = DriverManager.getConnection(postgres.jdbcUrl(), postgres.credentials())) {
            lock.setAutoCommit(false);
            Database.prepare(lock, "select from ledger.heads where set_name = 'local-2' for update")
                    .execute();
            stuck = CompletableFuture.supplyAsync(() -> post(open("late@local-2", false)));
            await().atMost(TIMEOUT).until(() -> stateOf("set:local-2").equals("blocked"));
            assertThat(setsOfOrders("sick")).containsOnly("local");
            await().atMost(TIMEOUT)
                    .untilAsserted(() -> assertThat(
                                    api.get("/v1/status").orFail().path("watchdog"))
                            .anyMatch(stall -> stall.path("worker").asText().equals("writer-local-2")
                                    && stall.path("stuck_at").asText().contains("Database")));
        }
        assertThat(stuck.join().path("status").asText()).isIn("retry", "accepted");
        submit(open("late@local-2", false)).succeeded();

        await().atMost(TIMEOUT).until(() -> !stateOf("set:local-2").equals("blocked"));
        assertThat(setsOfOrders("well")).isEqualTo(placed);
        assertThat(setsOfOrders("sick")).containsOnly("local");
        assertThat(api.get("/v1/routes/decisions?route=set:local-2").orFail().path("decisions"))
                .anyMatch(decision -> decision.path("state").asText().equals("blocked")
                        && Instant.parse(decision.path("time").asText()).isAfter(before)
                        && decision.path("evidence").path(0).path("bad_samples").asInt() >= 3);
    }

    @Test
    void anOperatorBlocksALineButNotTheLast() {
        submit(open("line-user", true)).succeeded();
        try {
            assertThat(onSandbox("routes", "set", "line:sandbox:1", "block", "--reason", "upgrade")
                            .succeeded()
                            .out())
                    .contains("upgrade");
            assertThat(onSandbox("routes", "set", "line:sandbox:2", "block").err())
                    .contains("last route");
            await().atMost(TIMEOUT).until(() -> stateOf("line:sandbox:1").equals("blocked"));
            submit("""
                    {"id":"by-line-2","type":"payout","account":"line-user","channel":"sandbox","amount":1,"currency":"USD","destination":"DE89"}""").succeeded();
        } finally {
            onSandbox("routes", "set", "line:sandbox:1", "open").succeeded();
            onSandbox("routes", "set", "line:sandbox:1", "auto").succeeded();
        }
        assertThat(onSandbox("routes", "set", "set:nowhere", "block").exitCode())
                .isOne();
    }

    @Test
    void aSwitchTurnsItsFeatureOffAndShowsInTheStatus() {
        submit(open("switched", false)).succeeded();
        try {
            onSandbox("switches", "set", "history", "off", "--reason", "peak").succeeded();
            assertThat(api.get("/v1/accounts/switched/entries").status()).isEqualTo(503);
            assertThat(api.get("/v1/accounts/switched").status()).isEqualTo(200);
            assertThat(onSandbox("status").out()).containsPattern("history +false +off +peak");
        } finally {
            onSandbox("switches", "set", "history", "auto").succeeded();
        }
        await().atMost(TIMEOUT)
                .until(() -> api.get("/v1/accounts/switched/entries").status() == 200);
        assertThat(onSandbox("switches", "set", "payments", "off").exitCode()).isEqualTo(2);
    }

    @Test
    void aTokenOverItsLimitIsToldToRetry() {
        submit(open("rate-from", true), open("rate-to", false)).succeeded();
        HttpCalls slow = new HttpCalls(Twinbook.up().http(null), "a-token-with-a-rate-limit");
        String five = IntStream.range(0, 5)
                .mapToObj(i -> transfer("rate-" + i, "rate-from", "rate-to", 1))
                .collect(Collectors.joining(",", "[", "]"));
        assertThat(slow.post("/v1/commands", five.getBytes(UTF_8)).orFail().findValuesAsText("status"))
                .containsExactly("accepted", "accepted", "accepted", "retry", "retry");
        assertThat(Twinbook.balance("rate-to")).isEqualTo(3);
        HttpCalls.Answer refusal = await().atMost(TIMEOUT)
                .until(
                        () -> slow.post(
                                "/v1/commands",
                                transfer("rate-0", "rate-from", "rate-to", 1).getBytes(UTF_8)),
                        answer -> answer.status() == 429);
        assertThat(refusal.body().path("status").asText()).isEqualTo("retry");
        await().atMost(TIMEOUT).until(() -> slow.get("/v1/accounts/rate-to").status() == 429);
    }

    private String stateOf(String route) {
        return api.get("/v1/routes")
                .orFail()
                .path("routes")
                .valueStream()
                .filter(one -> one.path("route").asText().equals(route))
                .map(one -> one.path("state").asText())
                .findFirst()
                .orElse("");
    }

    private List<String> setsOfOrders(String prefix) {
        JsonNode replies = post(IntStream.range(0, 20)
                .mapToObj(i -> order(prefix + "-" + i))
                .collect(Collectors.joining(",", "[", "]")));
        assertThat(replies.findValuesAsText("status")).containsOnly("accepted");
        return replies.findValuesAsText("set");
    }

    private JsonNode post(String commands) {
        return api.post("/v1/commands", commands.getBytes(UTF_8)).body();
    }

    private static String order(String id) {
        return """
                {"id":"%1$s","type":"create_order","order":"%1$s@any","payee":"chain@any","amount":5,"currency":"USD"}""".formatted(id);
    }
}
