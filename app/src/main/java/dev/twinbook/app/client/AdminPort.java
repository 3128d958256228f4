package dev.twinbook.app.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One node's admin port, where long jobs run for as long as this side stays connected. */
public final class AdminPort {
    /** The node tells its progress far more often, except during one long statement. */
    private static final Duration MAX_SILENCE = Duration.ofMinutes(15);

    private final String url;
    private final String token;

    /** @param url of either of the node's ports */
    public AdminPort(String url, String token) {
        this.url = url;
        this.token = token;
    }

    /**
     * @param lines gets each finding, and each piece of output
     * @return the job's result
     */
    public JsonNode run(String job, ProgressLines progress, Consumer<JsonNode> lines) {
        return run(job, new byte[0], progress, lines);
    }

    /** The same, for a job that takes a JSON body. */
    public JsonNode run(String job, byte[] body, ProgressLines progress, Consumer<JsonNode> lines) {
        List<JsonNode> endings = new ArrayList<>();
        Consumer<JsonNode> reader = line -> {
            if (line.has("progress")) {
                progress.show(line.get("progress"));
            } else if (line.has("result") || line.has("error")) {
                endings.add(line);
            } else {
                lines.accept(line);
            }
        };
        String path = "/v1/jobs/" + job;
        HttpCalls.Answer answer = api(url).postForLines(path, body, reader);
        if (answer.status() == 404) {
            answer = api(adminUrl()).postForLines(path, body, reader);
        }
        answer.orFail();
        if (endings.isEmpty()) {
            throw Failure.unreachable("the node at " + url + " broke off the job; it is safe to run it again");
        }
        JsonNode error = endings.get(0).path("error");
        String detail = error.path("detail").asText();
        return switch (error.path("kind").asText()) {
            case "" -> endings.get(0).path("result");
            case "invalid" -> throw Failure.usage(detail);
            case "damaged" -> throw Failure.found(detail);
            default -> throw Failure.unreachable(detail);
        };
    }

    /** For its other calls. */
    public HttpCalls api() {
        return api(new HttpCalls(List.of(url), token).get("/v1/reconciliations").status() == 404 ? adminUrl() : url);
    }

    /** Only the port is taken from the node, so the token goes to no host that the user did not name. */
    private String adminUrl() {
        URI given = URI.create(url);
        int port = URI.create(new HttpCalls(List.of(url), token)
                        .get("/v1/status")
                        .orFail()
                        .path("admin")
                        .asText())
                .getPort();
        return given.getScheme() + "://" + given.getRawAuthority().replaceFirst(":\\d+$", "") + ":" + port;
    }

    private HttpCalls api(String at) {
        return new HttpCalls(List.of(at), token, MAX_SILENCE);
    }
}
