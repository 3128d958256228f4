package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.runtime.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RecoveryTest {
    /** Made in the cities north and south. Every later version must restore it, so never make it again. */
    private static final String STORED = "src/test/stored-backup";

    /** When a transfer to the other Set and a payout began. The backup also has their ends, and a later transfer. */
    private static final String IN_FLIGHT = "2027-01-03T14:07:09.439Z";

    private static final String FLIP = """
            update ledger.log set payload = set_byte(payload, 20, get_byte(payload, 20) # 1)
            where set_name = 'north' and first_seq = 1""";

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Test
    void aBackupIsTheSameByEveryWayAndNoSandboxWithDataIsRestoredInto(@TempDir Path folder)
            throws IOException, InterruptedException {
        Twinbook.submit(Twinbook.open("saver", true), Twinbook.open("saved@local-2", true))
                .succeeded();
        String backup = folder.resolve("backup").toString();
        SandboxFile live = Twinbook.up();
        Twinbook.spawn(
                        Map.of("TWINBOOK_TOKEN", live.token()),
                        "backup",
                        backup,
                        "--url",
                        live.http(null).get(0))
                .succeeded();
        String config = Sandbox.configIn(Twinbook.DIR).toString();
        JsonNode again = Twinbook.run("backup", backup, "--config", config, "--json")
                .succeeded()
                .lines()
                .get(0);
        assertThat(again.get("new_events").asLong())
                .isLessThan(again.get("events").asLong());
        assertThat(again.get("copied_again")).isEmpty();

        assertThat(Twinbook.onSandbox("restore", backup).err()).contains("is not empty");
        assertThat(Twinbook.run("restore", backup, "--config", config).err()).contains("has data");
        assertThat(Twinbook.run("restore", folder.toString(), "--config", config)
                        .exitCode())
                .isEqualTo(2);
        Files.writeString(Path.of(backup, "manifest.json"), "{}");
        assertThat(Twinbook.run("drill", "--from", backup).exitCode()).isEqualTo(1);
    }

    @Test
    void theRunbooksRestoreABackupAndThenRepairALogAndReplaceACity(@TempDir Path folder) throws IOException {
        Path dir = Files.createDirectory(folder.resolve("restored"));
        Files.writeString(dir.resolve("restore-unfinished"), "");
        assertThat(Twinbook.run("up", "--dir", dir.toString()).err()).contains("has not finished");

        List<Sandbox> running = new ArrayList<>();
        try {
            List<Twinbook.Result> results = Runbook.follow("runbook-database-restored.md", dir, line -> {
                if (line.contains("twinbook status")) {
                    running.add(new Sandbox(dir, SandboxLayout.Request.AS_IT_IS));
                    running.get(0).start();
                } else if (line.contains("twinbook resume")) {
                    checkRestored(dir);
                }
                return line.replace("/backups/books-2", folder.resolve("next").toString())
                        .replace("restore /backups/books", "restore " + STORED + " --until " + IN_FLIGHT)
                        .replace("/backups/books", STORED)
                        .replace("drill.html", folder.resolve("drill.html").toString());
            });
            assertThat(results.get(0).out()).contains("Passed");
            assertThat(folder.resolve("drill.html")).content().contains("Passed");
            await().atMost(TIMEOUT).until(() -> look(dir, "steps").path("steps").isEmpty());
            assertThat(Twinbook.run("events", "--set=sys", "--dir=" + dir).out())
                    .contains("reconciled");

            assertThat(bankCalls(dir)).isNotEmpty();

            damageALog(dir);
            loseACity(dir, running.get(0));
        } finally {
            running.forEach(Sandbox::kill);
            running.forEach(Sandbox::close);
        }
    }

    private static JsonNode look(Path dir, String... words) {
        return Twinbook.run(Stream.concat(Stream.of(words), Stream.of("--json", "--dir=" + dir))
                        .toArray(String[]::new))
                .succeeded()
                .lines()
                .get(0);
    }

    private static JsonNode submit(Path dir, String command) {
        return look(dir, "submit", Twinbook.scratchFile(command).toString());
    }

    private static void checkRestored(Path dir) {
        assertThat(look(dir, "status").at("/outward_calls/paused").asBoolean()).isTrue();
        JsonNode alice = look(dir, "account", "alice");
        assertThat(alice.get("account").asText()).isEqualTo("alice@north");
        assertThat(alice.get("balance").asLong()).isEqualTo(7_430);
        await().atMost(TIMEOUT).until(() -> look(dir, "steps").path("steps").size() == 1);
        assertThat(look(dir, "account", "bob@south").get("balance").asLong()).isEqualTo(1_500);
        assertThat(look(dir, "order", "o1").get("amount").asLong()).isEqualTo(1_000);
        assertThat(submit(dir, Twinbook.transfer("top-up", "bank", "alice", 10_000))
                        .get("duplicate")
                        .asBoolean())
                .isTrue();

        assertThat(look(dir, "steps").at("/steps/0/command").asText()).isEqualTo("payout");
        assertThat(bankCalls(dir)).isEmpty();
    }

    private static JsonNode bankCalls(Path dir) {
        SandboxFile sandbox = SandboxFile.read(dir);
        return new HttpCalls(List.of(sandbox.bank()), sandbox.token())
                .get("/calls")
                .orFail();
    }

    private static void damageALog(Path dir) throws IOException {
        try (Database north = Runbook.database(SandboxFile.read(dir), "north")) {
            List<Twinbook.Result> results = Runbook.follow("runbook-log-damaged.md", dir, () -> north.update(FLIP));
            assertThat(results.get(0).out())
                    .contains(
                            "damaged: the batch of seqs 1 to ",
                            "twinbook mend-log --set north --city north --from south");
            assertThat(results.get(1).out()).contains("Batches copied from south: 1.");
            assertThat(results.get(2).out()).endsWith("No difference.\n");
        }
    }

    private static void loseACity(Path dir, Sandbox sandbox) throws IOException {
        sandbox.obey(new SandboxRequest(SandboxRequest.Action.KILL, "north", null));
        Runbook.follow("runbook-city-lost.md", dir, line -> {
            if (line.endsWith("--set north") && line.contains("set-aside")) {
                submit(dir, Twinbook.transfer("meanwhile", "bank", "alice", 70));
                sandbox.obey(new SandboxRequest(SandboxRequest.Action.START, "north", null));
            }
            return line.replace("/backups/books", dir.resolveSibling("next").toString());
        });
        assertThat(look(dir, "account", "alice", "--city=north").get("balance").asLong())
                .isEqualTo(7_500);
    }
}
