package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.DIR;
import static dev.twinbook.app.Twinbook.UP;
import static dev.twinbook.app.Twinbook.onSandbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.SandboxFile;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class UpTest {
    @Test
    void opensAgainAfterSigtermAndAfterKill() throws Exception {
        SandboxFile first = Twinbook.up();
        String payment = Twinbook.transfer("kept", "kept-from", "kept-to", 7);
        Twinbook.submit(Twinbook.open("kept-from", true), Twinbook.open("kept-to", false), payment)
                .succeeded();
        onSandbox("sandbox", "kill", "local", "redis").succeeded();
        onSandbox("sandbox", "start", "local").succeeded();
        List<ProcessHandle> processes = processes();

        UP.signal("TERM");
        await().atMost(Duration.ofMinutes(2)).until(() -> !UP.isRunning());
        assertThat(processes).hasSize(8).noneMatch(ProcessHandle::isAlive);
        assertThat(Twinbook.run("status", "--dir=" + DIR).exitCode()).isEqualTo(Failure.UNREACHABLE);
        assertThat(Twinbook.run("sandbox", "start", "local", "--dir=" + DIR).exitCode())
                .isEqualTo(Failure.UNREACHABLE);
        Twinbook.Result shrunk = Twinbook.spawn(Map.of(), "up", "--dir=" + DIR, "--sets=1");
        assertThat(shrunk.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(shrunk.err()).contains("cannot lose any");

        Twinbook.submit(Twinbook.transfer("kept-too", "kept-from", "kept-to", 1))
                .succeeded();
        UP.signal("KILL");
        await().atMost(Duration.ofMinutes(2)).until(() -> !UP.isRunning());
        SandboxFile reopened = Twinbook.up();

        assertThat(reopened.token()).isEqualTo(first.token());
        assertThat(addresses(reopened)).isEqualTo(addresses(first));
        assertThat(Twinbook.submit(payment).each("duplicate")).containsExactly("true");
        assertThat(Twinbook.balance("kept-to")).isEqualTo(8);
    }

    @Test
    void refusesAFolderThatIsInUse() throws Exception {
        Twinbook.up();
        Twinbook.Result second = Twinbook.spawn(Map.of(), "up", "--dir=" + DIR);

        assertThat(second.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(second.err()).contains("already running");
        assertThat(processes()).hasSize(8);
    }

    @Test
    void namesThePartsThatCanBeKilled() {
        Twinbook.Result refused = onSandbox("sandbox", "kill", "local", "everything");

        assertThat(refused.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(refused.err()).contains("no part named 'everything'", "postgres");
    }

    @Test
    void keepsItsSecretsToItsOwner() throws Exception {
        SandboxFile sandbox = Twinbook.up();
        JsonNode city = sandbox.city("local");

        for (String file : List.of("sandbox.json", "sandbox.yaml")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(DIR.resolve(file))))
                    .isEqualTo("rw-------");
        }
        assertThat(processes())
                .allSatisfy(process -> assertThat(process.info().commandLine().orElseThrow())
                        .doesNotContain(
                                sandbox.token(),
                                city.at("/kafka/password").asText(),
                                city.at("/redis/password").asText()));
        assertThat(new HttpCalls(List.of(sandbox.control()), "not-the-token")
                        .post("/", new byte[0])
                        .status())
                .isEqualTo(401);
    }

    private static List<ProcessHandle> processes() {
        return Stream.of("nodes", "postgres", "kafka", "redis")
                .flatMap(part -> Twinbook.pids(part).stream())
                .flatMap(pid -> ProcessHandle.of(pid).stream())
                .toList();
    }

    private static JsonNode addresses(SandboxFile sandbox) {
        return sandbox.city("local").<ObjectNode>deepCopy().without("pids");
    }
}
