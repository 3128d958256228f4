package dev.twinbook.app;

import static dev.twinbook.app.TwoCities.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.ledger.rules.Transfers;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.database.Database;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The web console in Chromium, by the scripts in {@code src/test/console}; and the calls that only it makes. */
@Tag("slow")
class ConsoleTest {
    private static final File SCRIPTS = new File("src/test/console");

    private static boolean toolsAreInstalled;

    static synchronized void run(Path sandbox, String... command) throws IOException, InterruptedException {
        if (!toolsAreInstalled) {
            execute(sandbox, "npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund");
            toolsAreInstalled = true;
        }
        execute(sandbox, command);
    }

    private static void execute(Path sandbox, String... command) throws IOException, InterruptedException {
        Path output = Twinbook.scratchFile("");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(SCRIPTS)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("SANDBOX", sandbox.toString());
        Process process = builder.start();
        if (!process.waitFor(10, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        assertThat(process.waitFor()).as(Files.readString(output)).isZero();
    }

    static HttpCalls admin(SandboxFile sandbox) {
        return new HttpCalls(List.of(sandbox.console()), sandbox.token());
    }

    @Test
    void itsScriptsAreTypedAndFormatted() throws Exception {
        run(Twinbook.DIR, "npm", "run", "check");
    }

    @Test
    void everyPageWorksInChromium(@TempDir Path backup) throws Exception {
        Files.writeString(backup.resolve("manifest.json"), "{");
        assertThat(Twinbook.onSandbox("drill", "--from=" + backup).exitCode()).isEqualTo(Failure.FOUND);
        Twinbook.submit(Twinbook.open("aside-payer", true), Twinbook.open("aside-payee", false))
                .succeeded();
        LostEvents lost = new LostEvents();
        lost.decide("aside-booked", transfer("aside-payer@local", "aside-payee@local", 300));
        lost.decide("aside-spent", transfer("aside-payee@local", "aside-payer@local", 500));
        try (Database database = Runbook.database(Twinbook.up(), "local")) {
            lost.setAside(database);
            try {
                run(Twinbook.DIR, "node", "one-city.js");
            } finally {
                database.update("delete from ledger.set_aside");
            }
        }
    }

    private static Action transfer(String from, String to, long amount) {
        return new Transfers.Transfer(List.of(new Leg(from, to, amount, "USD")), null);
    }

    @Test
    void servesNoFileButItsOwn() {
        HttpCalls admin = admin(Twinbook.up());
        for (String path :
                List.of("", "none.js", "answers.d.ts", "../logback.xml", "lib/../app.js", "pages/..%2Fapp.js")) {
            assertThat(admin.get("/console/" + path).status()).as(path).isEqualTo(404);
        }
    }

    @Test
    void refreshesALostKeyFromTheLog() {
        SandboxFile sandbox = Twinbook.up();
        Twinbook.submit(Twinbook.open("web-cached", false)).succeeded();
        String key = "twinbook:account:web-cached@local";
        eventually(() -> admin(sandbox).get("/v1/cache/key?key=" + key).orFail().has("value"));
        JsonNode redis = sandbox.city("local").path("redis");
        try (CacheServer master = new CacheServer(new RedisSettings(
                List.of(redis.at("/sentinels/0").asText()),
                redis.path("master").asText(),
                redis.path("password").asText()))) {
            String right = master.read("local", List.of(key)).values().get(0);
            master.drop(key);

            JsonNode refreshed = admin(sandbox)
                    .post("/v1/cache/key/refresh?key=" + key, new byte[0])
                    .orFail();

            assertThat(refreshed.path("value").asText()).isEqualTo(right);
            assertThat(master.read("local", List.of(key)).values()).containsExactly(right);
        }
        assertThat(admin(sandbox)
                        .post("/v1/cache/key/refresh?key=twinbook:position:local", new byte[0])
                        .status())
                .isEqualTo(400);
    }

    @Test
    void balancesOverTimeAreSomeOfTheEntries() {
        Twinbook.submit(Twinbook.open("web-source", true), Twinbook.open("web-plotted", false))
                .succeeded();
        IntStream.range(0, 5)
                .forEach(i -> Twinbook.submit(Twinbook.transfer("web-plot-" + i, "web-source", "web-plotted", 10))
                        .succeeded());
        Twinbook.api().get("/v1/accounts/web-plotted/entries").orFail();
        HttpCalls admin = admin(Twinbook.up());

        assertThat(balances(admin, ""))
                .isSorted()
                .isSubsetOf(10L, 20L, 30L, 40L, 50L)
                .startsWith(10L)
                .endsWith(50L);
        assertThat(balances(admin, "?from=" + Instant.now().plusSeconds(60))).containsExactly(50L);
    }

    private static List<Long> balances(HttpCalls admin, String query) {
        return admin.get("/v1/accounts/web-plotted/balances" + query).orFail().findValues("balance").stream()
                .map(JsonNode::asLong)
                .toList();
    }

    @Test
    void listsADrillOnceHoweverOftenItReports() {
        byte[] outcome = """
                {"started_at":"2026-03-01T12:00:00Z","source":"a test's backup","passed":true,"events_replayed":7}""".getBytes(UTF_8);
        Twinbook.api().post("/v1/drills", outcome).orFail();
        Twinbook.api().post("/v1/drills", outcome).orFail();

        assertThat(Twinbook.api().get("/v1/drills").orFail().findValuesAsText("source"))
                .containsOnlyOnce("a test's backup");
        assertThat(Twinbook.api().post("/v1/drills", "{}".getBytes(UTF_8)).status())
                .isEqualTo(400);
    }
}
