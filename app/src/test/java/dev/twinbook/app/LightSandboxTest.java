package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code up --light}, which is also a city with neither Kafka nor Redis. */
@Tag("slow")
class LightSandboxTest {
    private static final Path DIR = Twinbook.SCRATCH.resolve("light");
    private static final ChildProcess UP = new ChildProcess(Twinbook.SCRATCH, "up-light");

    @BeforeAll
    static void up() {
        new ServerFolder(DIR).write("settings.yaml", "approvals: [{types: [reverse]}]");
        UP.start(LocalNode.twinbook("up", "--light", "--sets=2", "--dir=" + DIR));
        UP.awaitReady(() -> UP.hasPrinted("ready"));
    }

    @AfterAll
    static void stop() {
        UP.kill();
    }

    @BeforeEach
    void reset() {
        run("sandbox reset").succeeded();
        accept(Twinbook.open("payer", true), Twinbook.open("shop@local-2", false));
    }

    @Test
    void theConsoleWorks() throws Exception {
        ConsoleTest.run(DIR, "node", "light.js");
    }

    @Test
    void eachDeadlinePassesOnItsOwnDay() {
        opened("till");
        accept(
                """
{"id":"h","type":"hold","hold":"h","from":"payer","to":"till","amount":5,"currency":"USD","expires_in":"P2D"}""",
                order("unpaid", "pay_within", "P1D"),
                order("paid", "confirm_within", "P14D"),
                order("later", "confirm_within", "P31D"),
                pay("paid"),
                pay("later"));
        Instant before = advance("PT0S");

        Instant after = advance("P30D");

        assertThat(Duration.between(before, after).toDays()).isEqualTo(30);
        assertThat(get("holds/h").path("state").asText()).isEqualTo("expired");
        assertThat(get("orders/unpaid@local-2").path("state").asText()).isEqualTo("cancelled");
        assertThat(get("orders/later@local-2").path("state").asText()).isEqualTo("paid");
        assertThat(get("accounts/shop@local-2").path("balance").asLong()).isEqualTo(100);
        List<Instant> times = get("orders/paid@local-2/events").findValuesAsText("time").stream()
                .map(Instant::parse)
                .sorted()
                .toList();
        assertThat(Duration.between(times.get(0), times.get(times.size() - 1)).toDays())
                .isEqualTo(14);
    }

    @Test
    void theClockDoesNotStopWhereNothingFallsDue() throws Exception {
        try (WatchService files = DIR.getFileSystem().newWatchService()) {
            Path own = DIR.resolve("up");
            own.register(files, StandardWatchEventKinds.ENTRY_CREATE);
            advance("P30D");
            new ServerFolder(own).write("end-of-the-advance", "");

            // Each stop replaces the file that holds the clock's lead.
            List<String> written = new ArrayList<>();
            while (!written.contains("end-of-the-advance")) {
                WatchKey key = files.take();
                for (WatchEvent<?> event : key.pollEvents()) {
                    assertThat(event.kind()).isNotEqualTo(StandardWatchEventKinds.OVERFLOW);
                    written.addAll(
                            Collections.nCopies(event.count(), event.context().toString()));
                }
                key.reset();
            }
            assertThat(written).containsOnlyOnce("clock-lead");
        }
    }

    @Test
    void anEndpointIsTriedAgainAndGivenUpAsTimePasses() throws IOException {
        AtomicInteger status = new AtomicInteger(500);
        List<String> timestamps = new CopyOnWriteArrayList<>();
        HttpServer merchant = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        merchant.createContext("/", call -> {
            timestamps.add(call.getRequestHeaders().getFirst("webhook-timestamp"));
            call.sendResponseHeaders(status.get(), -1);
            call.close();
        });
        merchant.start();
        try {
            String endpoint = run("endpoints add shop@local-2 --json http://127.0.0.1:"
                            + merchant.getAddress().getPort())
                    .succeeded()
                    .each("id")
                    .get(0);
            accept(order("first", "pay_within", "P9D"), pay("first"));
            advance("P2D");
            assertThat(timestamps).hasSizeGreaterThan(24);
            assertThat(run("notifications list --json " + endpoint).succeeded().out())
                    .contains("failed")
                    .doesNotContain("pending");

            accept(order("second", "pay_within", "P9D"), pay("second"));
            advance("PT2H");
            status.set(204);
            advance("PT2H");
            assertThat(run("notifications list --json " + endpoint).succeeded().out())
                    .contains("delivered")
                    .doesNotContain("pending");
            // A receiver checks it against its own clock.
            assertThat(timestamps)
                    .allMatch(second -> Long.parseLong(second) <= Instant.now().getEpochSecond());

            run("sandbox reset").succeeded();
            assertThat(run("endpoints list").out()).doesNotContain("127.0.0.1");
        } finally {
            merchant.stop(0);
        }
    }

    @Test
    void aSlowBankAnswersWithinTheAdvance() {
        bank().postJson("/control", Map.of("behave", "late", "delay", "P2D")).orFail();
        accept(order("card", "pay_within", "P9D"));
        api().postJson(
                        "/v1/commands",
                        Map.of("id", "p", "type", "pay_order", "order", "card@local-2", "channel", "sandbox"))
                .orFail();

        advance("P1D");
        assertThat(get("accounts/shop@local-2").path("balance").asLong()).isZero();
        advance("P1DT1S");
        assertThat(get("accounts/shop@local-2").path("balance").asLong()).isEqualTo(100);

        run("sandbox reset").succeeded();
        assertThat(DIR.resolve("bank/books.jsonl")).isEmptyFile();
    }

    @Test
    void daysAndTokensFollowTheClock() {
        accept(Twinbook.transfer("t", "payer", opened("till"), 7));
        String secret = run("tokens create brief --scopes read --expires P1D --json")
                .succeeded()
                .each("secret")
                .get(0);
        HttpCalls brief = new HttpCalls(sandbox().http(null), secret);
        LocalDate tomorrow =
                LocalDate.ofInstant(advance("PT0S"), ZoneOffset.UTC).plusDays(1);
        assertThat(brief.get("/v1/accounts/payer").status()).isEqualTo(200);
        assertThat(run("close --day " + tomorrow).exitCode()).isEqualTo(Failure.USAGE);

        advance("P3D");

        assertThat(brief.get("/v1/accounts/payer").status()).isEqualTo(401);
        run("close --day " + tomorrow).succeeded();
        run("settle --day " + tomorrow).succeeded();
        assertThat(run("report trial-balance --day " + tomorrow).succeeded().out())
                .contains("till");
    }

    @Test
    void dailyLimitsAndApprovalsFollowTheClock() {
        accept(Twinbook.transfer("t", "payer", opened("till"), 7), """
        {"id":"l","type":"set_limits","account":"payer","per_day":7}""");
        Map<String, String> undo = Map.of("id", "undo", "type", "reverse", "transfer", "t");
        assertThat(api().postJson("/v1/commands", undo).orFail().path("reason").asText())
                .isEqualTo("awaiting_approval");

        advance("P8D");

        accept(Twinbook.transfer("again", "payer", "till", 7));
        assertThat(get("commands/undo").path("reason").asText()).isEqualTo("expired");
    }

    @Test
    void aResetEmptiesTheBooksAndKeepsTheAddresses() throws IOException {
        String addresses = Files.readString(DIR.resolve("sandbox.json"));
        advance("P400D");

        run("sandbox reset").succeeded();

        assertThat(DIR.resolve("sandbox.json")).hasContent(addresses);
        assertThat(sandbox().city("local").fieldNames())
                .toIterable()
                .containsExactly("http", "admin", "postgres", "pids");
        assertThat(api().get("/v1/accounts/payer").status()).isEqualTo(404);
        assertThat(Instant.parse(get("status").path("time").asText()))
                .isBefore(Instant.now().plusSeconds(1));
        assertThat(accept(Twinbook.open("payer", true)).each("duplicate")).doesNotContain("true");
    }

    @Test
    void theClockSurvivesAKillAndKeepsTheFolderLight() throws Exception {
        Instant moved = advance("P30D");
        UP.kill();

        Twinbook.Result full = Twinbook.spawn(Map.of(), "up", "--dir=" + DIR);
        up();

        assertThat(full.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(full.err()).contains("only with --light");
        assertThat(advance("PT0S")).isAfter(moved);
        assertThat(get("accounts/payer").path("balance").asLong()).isZero();
    }

    @Test
    void refusesWhatItCannotDo() {
        assertThat(List.of(
                        "advance",
                        "advance 30",
                        "advance P1M",
                        "advance PT-1S",
                        "advance P99999D",
                        "advance P1D local",
                        "reset local",
                        "kill local kafka",
                        "kill"))
                .allMatch(words -> run("sandbox " + words).exitCode() == Failure.USAGE);
    }

    @Test
    void aFullSandboxKeepsItsClockAndItsBooks() {
        assertThat(List.of(Twinbook.onSandbox("sandbox", "advance", "P1D"), Twinbook.onSandbox("sandbox", "reset")))
                .allSatisfy(refused -> {
                    assertThat(refused.exitCode()).isEqualTo(Failure.USAGE);
                    assertThat(refused.err()).contains("only in a light sandbox");
                });
    }

    @Test
    void operatorsNeedNeitherKafkaNorRedis() throws Exception {
        accept(Twinbook.transfer("t", "payer", opened("till"), 7), """
{"id":"d","type":"put_document","document":"note","content_type":"text/plain","content":"paid"}""");

        assertThat(get("accounts/till?read=cached").path("balance").asLong()).isEqualTo(7);
        assertThat(api().download("/v1/documents/note").body()).hasContent("paid");
        assertThat(run("rebuild").succeeded().out()).contains("state, sql.");
        run("audit").succeeded();
        assertThat(get("status").findValues("problem")).allMatch(JsonNode::isNull);
        assertThat(get("status").fieldNames()).toIterable().doesNotContain("relay", "cache", "kafka_intake");
        assertThat(run("rebuild redis").err()).contains("needs redis");
        assertThat(run("rebuild topic").err()).contains("needs kafka");
        Twinbook.run("config", "check", Sandbox.configIn(DIR).toString(), "--connect")
                .succeeded();
        Twinbook.spawn(Map.of(), "drill", "--dir=" + DIR).succeeded();
    }

    private static String opened(String account) {
        accept(Twinbook.open(account, false));
        return account;
    }

    private static String order(String name, String deadline, String duration) {
        return """
{"id":"o-%1$s","type":"create_order","order":"%1$s@local-2","payee":"shop@local-2","amount":100,"currency":"USD","%2$s":"%3$s"}""".formatted(name, deadline, duration);
    }

    private static String pay(String order) {
        return """
{"id":"p-%1$s","type":"pay_order","order":"%1$s@local-2","payer":"payer"}""".formatted(order);
    }

    private static Twinbook.Result accept(String... commands) {
        return Twinbook.run(
                        "submit",
                        Twinbook.scratchFile(String.join("\n", commands)).toString(),
                        "--dir=" + DIR)
                .succeeded();
    }

    private static Instant advance(String duration) {
        return Instant.parse(
                run("sandbox advance " + duration).succeeded().out().strip());
    }

    private static Twinbook.Result run(String words) {
        return Twinbook.run(Stream.concat(Stream.of(words.split(" ")), Stream.of("--dir=" + DIR))
                .toArray(String[]::new));
    }

    private static JsonNode get(String path) {
        return api().get("/v1/" + path).orFail();
    }

    private static SandboxFile sandbox() {
        return SandboxFile.read(DIR);
    }

    private static HttpCalls api() {
        return new HttpCalls(sandbox().http(null), sandbox().token());
    }

    private static HttpCalls bank() {
        return new HttpCalls(List.of(sandbox().bank()), sandbox().token());
    }
}
