package dev.twinbook.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sandbox of today's code, on a copy of what the first release stored. */
final class ReleasedData implements AutoCloseable {
    static final Path STORED = Path.of("src/test/released/0.1.0");
    static final String STATE = "cities/local/node-1/state";

    private static final Set<String> CHANGING_FIELDS = Set.of("age", "age_days");

    final Path dir;
    private final Sandbox sandbox;

    /** Starts nothing. */
    ReleasedData(Path dir) throws IOException {
        this.dir = dir;
        Path source = STORED.resolve("sandbox");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, dir.resolve(source.relativize(file)));
            }
        }
        sandbox = new Sandbox(dir, new SandboxLayout.Request(null, 2, null, null));
    }

    /** It holds from the next restart or restore. */
    void setNodeSecret(@Nullable String secret) throws IOException {
        Path config = Sandbox.configIn(dir);
        String without = Files.readString(config).replaceFirst("(?m)^node_secret: .*$", "");
        Files.writeString(config, secret == null ? without : without + "node_secret: " + secret + "\n");
    }

    void restart() {
        obey(SandboxRequest.Action.STOP, "nodes");
        obey(SandboxRequest.Action.START, "nodes");
    }

    void loadDatabase() throws IOException, InterruptedException {
        obey(SandboxRequest.Action.START, "postgres");
        client("psql", database(), "--set=ON_ERROR_STOP=1", "--file=" + STORED.resolve("database.sql"));
    }

    void start() {
        sandbox.start();
    }

    /** Onto an empty database and an empty state folder. */
    void restore(Path backup) throws IOException, InterruptedException {
        obey(SandboxRequest.Action.STOP, "nodes");
        new ServerFolder(dir).delete(STATE);
        client(
                "psql",
                database().replaceFirst("/twinbook$", "/postgres"),
                "--set=ON_ERROR_STOP=1",
                "--command=drop database twinbook with (force)",
                "--command=create database twinbook");
        Twinbook.run("restore", backup.toString(), "--config=" + Sandbox.configIn(dir))
                .succeeded();
        obey(SandboxRequest.Action.START, "nodes");
    }

    private void obey(SandboxRequest.Action action, String part) {
        sandbox.obey(new SandboxRequest(action, "local", part));
    }

    String query(String sql) throws IOException, InterruptedException {
        return client("psql", database(), "--tuples-only", "--no-align", "--command=" + sql);
    }

    String dump() throws IOException, InterruptedException {
        return client("pg_dump", database());
    }

    private String database() {
        return SandboxFile.read(dir).city("local").path("postgres").asText();
    }

    private static String client(String program, String... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(Postgres.program(program).toString()), Stream.of(arguments))
                                .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    void tellBank(String behaviour) {
        SandboxFile file = SandboxFile.read(dir);
        new HttpCalls(List.of(file.bank()), file.token())
                .postJson("/control", Map.of("behave", behaviour))
                .orFail();
    }

    HttpCalls api(String token) {
        return new HttpCalls(SandboxFile.read(dir).http(null), token);
    }

    String metrics() throws IOException {
        SandboxFile file = SandboxFile.read(dir);
        HttpCalls admin =
                new HttpCalls(List.of(file.city("local").at("/admin/0").asText()), file.token());
        try (InputStream text = admin.download("/metrics").body()) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }

    Twinbook.Result run(String words) {
        return Twinbook.run(Stream.concat(
                        Stream.of(words.split(" ")).map(word -> word.startsWith("input/") ? STORED + "/" + word : word),
                        Stream.of("--dir=" + dir))
                .toArray(String[]::new));
    }

    JsonNode json(String words) {
        return run(words + " --json").succeeded().lines().get(0);
    }

    static List<JsonNode> lines(String file) throws IOException {
        return Files.readAllLines(STORED.resolve(file)).stream()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
    }

    /** Runs each command whose answer was kept. Today's answer may have more fields, but must have all of the old. */
    void assertAnswersAreKept(String... except) throws IOException {
        for (String row : Files.readAllLines(STORED.resolve("answers/commands.tsv"))) {
            String[] cells = row.split("\t", 2);
            if (!List.of(except).contains(cells[0])) {
                Twinbook.Result today = run(cells[1]);
                assertThat(today.exitCode()).as("%s gave %s", row, today).isLessThan(2);
                assertKept(
                        cells[0],
                        Json.MAPPER.valueToTree(lines("answers/" + cells[0] + ".jsonl")),
                        Json.MAPPER.valueToTree(today.lines()));
            }
        }
    }

    private static void assertKept(String path, JsonNode old, JsonNode today) {
        if (old.isObject()) {
            old.properties().stream()
                    .filter(field -> !CHANGING_FIELDS.contains(field.getKey()))
                    // The log has grown since, which only a closed day does not show.
                    .filter(field -> !field.getKey().equals("cut") || path.contains("close"))
                    .forEach(field ->
                            assertKept(path + "/" + field.getKey(), field.getValue(), today.path(field.getKey())));
        } else if (old.isArray()) {
            assertThat(today.size()).as("the size of %s: %s", path, today).isEqualTo(old.size());
            for (int i = 0; i < old.size(); i++) {
                assertKept(path + "/" + i, old.get(i), today.path(i));
            }
        } else {
            assertThat(today.toString()).as(path).isEqualTo(old.toString());
        }
    }

    @Override
    public void close() {
        sandbox.kill();
        sandbox.close();
    }
}
