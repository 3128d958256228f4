package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.Main;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The command as a user runs it, and one {@code twinbook up} that all end-to-end tests share. */
final class Twinbook {
    static final ServerFolder SCRATCH = ServerFolder.temporary("twinbook-end-to-end-");
    static final Path DIR = SCRATCH.resolve("the sandbox");
    static final ChildProcess UP = new ChildProcess(SCRATCH, "up");
    private static final ClassArchive CLASSES = new ClassArchive(new ServerFolder(SCRATCH.resolve("classes")));

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            UP.kill();
            CLASSES.stop();
            SCRATCH.deleteAll();
        }));
    }

    record Result(int exitCode, String out, String err) {
        List<JsonNode> lines() {
            return out.lines().map(line -> Json.read(line, JsonNode.class)).toList();
        }

        List<String> each(String field) {
            return lines().stream().map(line -> line.path(field).asText()).toList();
        }

        Result succeeded() {
            assertThat(exitCode).as(toString()).isZero();
            return this;
        }
    }

    private Twinbook() {}

    /** Starts the shared sandbox, unless it is running. */
    static SandboxFile up() {
        if (!UP.isRunning()) {
            new ServerFolder(DIR).write("settings.yaml", """
                    tokens:
                      - {name: slow, secret: a-token-with-a-rate-limit, scopes: [read, write]}
                    approvals:
                      - {types: [refund_order], above: {USD: 1000000, EUR: 1000000, CHF: 1000000}}
                    protection:
                      tokens: {slow: {rate: 1, burst: 3}}
                    risk:
                      rules:
                        - {name: crowd, kind: many_payers, window: PT1H, count: 2, accounts: [risky], freeze: true}
                    """ + SignInProvider.SETTINGS);
            UP.start(LocalNode.twinbook("up", "--dir", DIR.toString(), "--sets", "2"));
            UP.awaitReady(() -> UP.hasPrinted("ready"));
            CLASSES.makeSoon();
        }
        return SandboxFile.read(DIR);
    }

    static HttpCalls api() {
        return new HttpCalls(up().http(null), up().token());
    }

    /** Runs a short command in this JVM, which spares starting another. */
    static Result run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Result(exitCode, out.toString(), err.toString());
    }

    /** Runs a short command on the shared sandbox. */
    static Result onSandbox(String... arguments) {
        up();
        return run(
                Stream.concat(Stream.of(arguments), Stream.of("--dir=" + DIR)).toArray(String[]::new));
    }

    /** Runs a command as a process of its own. */
    static Result spawn(Map<String, String> environment, String... arguments) throws IOException, InterruptedException {
        Path err = scratchFile("");
        ProcessBuilder builder = new ProcessBuilder(LocalNode.twinbook(arguments)).redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.waitFor(), out, Files.readString(err));
    }

    static Result submit(String... lines) {
        return onSandbox("submit", scratchFile(String.join("\n", lines)).toString());
    }

    /** @return its secret */
    static String createToken(String name, String... options) {
        return onSandbox(Stream.concat(Stream.of("tokens", "create", name, "--json"), Stream.of(options))
                        .toArray(String[]::new))
                .succeeded()
                .each("secret")
                .get(0);
    }

    static Path scratchFile(String text) {
        try {
            return Files.writeString(Files.createTempFile(SCRATCH.path(), "file", ""), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static long balance(String account) {
        return onSandbox("account", account, "--json")
                .succeeded()
                .lines()
                .get(0)
                .get("balance")
                .asLong();
    }

    /** The listed steps of one command. Those of other tests may be listed too. */
    static List<JsonNode> stepsOf(String command) {
        return onSandbox("steps", "--json")
                .succeeded()
                .lines()
                .get(0)
                .path("steps")
                .valueStream()
                .filter(step -> step.path("command").asText().equals(command))
                .toList();
    }

    /** An earlier test's step would count among the bank's calls, and use up what the bank is told to do. */
    static void awaitNoStep() {
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(onSandbox("steps").out()).contains("No step is open"));
    }

    static List<Long> pids(String part) {
        List<Long> pids = new ArrayList<>();
        SandboxFile.read(DIR).city("local").path("pids").path(part).forEach(pid -> pids.add(pid.asLong()));
        return pids;
    }

    static String open(String account, boolean allowNegative) {
        return """
                {"id":"open-%1$s","type":"open_account","account":"%1$s","currency":"USD","allow_negative":%2$s}\
                """.formatted(account, allowNegative);
    }

    static String transfer(String id, String from, String to, Object amount) {
        return """
                {"id":"%s","type":"transfer","from":"%s","to":"%s","amount":%s,"currency":"USD"}\
                """.formatted(id, from, to, amount);
    }
}
