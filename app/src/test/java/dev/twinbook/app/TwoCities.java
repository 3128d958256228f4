package dev.twinbook.app;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** One sandbox of two cities that tests share. A test may break it as it likes, but must undo a planned failover. */
final class TwoCities {
    static final String SHANGHAI = "shanghai";
    static final String TIANJIN = "tianjin";

    private static final ServerFolder FOLDER = ServerFolder.temporary("twinbook-two-cities-");
    private static final ChildProcess UP = new ChildProcess(FOLDER, "up");
    static final Path DIR = FOLDER.resolve("sandbox");

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            UP.kill();
            FOLDER.deleteAll();
        }));
    }

    private TwoCities() {}

    /** Starts or repairs the sandbox, and waits until both cities see every Set written at home. */
    static void whole() {
        if (!UP.isRunning()) {
            UP.start(LocalNode.twinbook("up", "--dir=" + DIR, "--cities=shanghai,tianjin", "--link-delay=2"));
            UP.awaitReady(() -> UP.hasPrinted("ready"));
        }
        for (String site : List.of("witness", SHANGHAI, TIANJIN)) {
            sandbox("heal", site);
            sandbox("start", site);
        }
        eventually(() -> Stream.of(SHANGHAI, TIANJIN)
                .flatMap(city -> status(api(city)).path("sets").valueStream())
                .allMatch(set -> set.at("/writer/city").equals(set.path("home"))
                        && !set.path("mode").asText().equals("solo")));
    }

    /** Even when idle, its servers would take processor time from all later tests. */
    static void discard() {
        UP.kill();
        FOLDER.delete("sandbox");
    }

    static SandboxFile addresses() {
        return SandboxFile.read(DIR);
    }

    static HttpCalls api(String city) {
        return new HttpCalls(addresses().http(city), addresses().token());
    }

    static JsonNode status(HttpCalls node) {
        return node.get("/v1/status").orFail();
    }

    static Twinbook.Result run(String... arguments) {
        return Twinbook.run(
                Stream.concat(Stream.of(arguments), Stream.of("--dir=" + DIR)).toArray(String[]::new));
    }

    static void sandbox(String... order) {
        run(Stream.concat(Stream.of("sandbox"), Stream.of(order)).toArray(String[]::new))
                .succeeded();
    }

    /** Waits until all are accepted. */
    static void submit(String city, String... lines) {
        run("submit", Twinbook.scratchFile(String.join("\n", lines)).toString(), "--city=" + city)
                .succeeded();
    }

    static long balance(String city, String account) {
        return api(city).get("/v1/accounts/" + account).orFail().path("balance").asLong();
    }

    static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptionsInstanceOf(Failure.class)
                .until(condition);
    }
}
