package dev.twinbook.client.junit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.client.TwinbookClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** {@code twinbook up --light} in a temporary folder. It ends, and its folder goes, however this JVM ends. */
public final class LightSandbox implements AutoCloseable {
    /** The shell waits on a pipe from this JVM, which closes even when the JVM is killed. */
    private static final String RUN_UNTIL_PIPE_CLOSES = """
trap '' INT
"$1" up --light --dir "$2" &
exec >/dev/null 2>&1
read -r _; kill $!; wait; rm -rf "$2"
""";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Path folder;
    private final Process shell;
    private final JsonNode addresses;
    private final TwinbookClient client;

    /**
     * Returns once it takes commands.
     *
     * @param program the path of {@code twinbook}, or its name on the {@code PATH}
     * @param settings keys of the configuration in YAML, such as {@code zone: Asia/Shanghai}; empty for none
     */
    public LightSandbox(String program, String settings) throws IOException {
        folder = Files.createTempDirectory("twinbook-light-");
        Files.writeString(folder.resolve("settings.yaml"), settings);
        shell = new ProcessBuilder("sh", "-c", RUN_UNTIL_PIPE_CLOSES, "sh", program, folder.toString())
                .redirectErrorStream(true)
                .start();
        awaitReady(program);
        addresses = JSON.readTree(folder.resolve("sandbox.json").toFile());
        client = new TwinbookClient(List.of(url()), token());
    }

    private void awaitReady(String program) throws IOException {
        StringBuilder said = new StringBuilder();
        BufferedReader output = shell.inputReader(StandardCharsets.UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("ready")) {
                return;
            }
            said.append('\n').append(line);
        }
        stop();
        throw new IOException(program + " did not start a sandbox:" + said);
    }

    /** The node's payments port, such as {@code http://127.0.0.1:7400}. */
    public String url() {
        return addresses.at("/cities/local/http/0").asText();
    }

    /** It has every scope. */
    public String token() {
        return addresses.path("token").asText();
    }

    /** For {@code --dir}, and for the other addresses in its {@code sandbox.json}. */
    public Path folder() {
        return folder;
    }

    /** It is closed with the sandbox. */
    public TwinbookClient client() {
        return client;
    }

    /**
     * Moves the ledger's clock on, and returns once all that fell due has happened.
     *
     * @return the ledger's time afterwards
     */
    public Instant advance(Duration by) {
        return Instant.parse(control("/advance", Map.of("duration", by.toString()))
                .path("time")
                .asText());
    }

    /** Empties the books and the bank, and brings the clock back. The token and the addresses stay. */
    public void reset() {
        control("/reset", Map.of());
    }

    private JsonNode control(String path, Map<String, String> body) {
        try {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create(addresses.path("control").asText() + path))
                    .timeout(TIMEOUT)
                    .header("Authorization", "Bearer " + token())
                    .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                    .build();
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            JsonNode answer = JSON.readTree(response.body());
            if (response.statusCode() != 200) {
                throw new IllegalStateException(
                        "the sandbox refused: " + answer.path("detail").asText());
            }
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException("the sandbox does not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while the sandbox worked", e);
        }
    }

    private void stop() throws IOException {
        shell.getOutputStream().close();
        shell.onExit().join();
    }

    @Override
    public void close() throws IOException {
        client.close();
        stop();
    }
}
