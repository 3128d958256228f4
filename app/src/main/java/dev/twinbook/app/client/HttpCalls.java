package dev.twinbook.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twinbook.app.Failure;
import dev.twinbook.client.NodeConnections;
import dev.twinbook.client.Response;
import dev.twinbook.client.TwinbookException;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The command line's calls to a deployment. Whatever goes wrong is a {@link Failure}. */
public final class HttpCalls {
    private static final Duration DOWNLOAD_SILENCE = Duration.ofMinutes(10);

    private final NodeConnections nodes;
    private final String token;

    /** @param body throws a {@link Failure} if the node breaks it off */
    public record Download(Map<String, List<String>> headers, InputStream body) {}

    /** A response with any status. A body that is not JSON is a missing node. */
    public record Answer(int status, JsonNode body) {
        /** The body of a 200 or 202, or else the failure that the status stands for. */
        public JsonNode orFail() {
            if (status == 200 || status == 202) {
                return body;
            }
            Response response = new Response(status, body);
            if (response.isTemporary()) {
                throw Failure.unreachable(response.problem());
            }
            throw status == 404 ? Failure.found(response.problem()) : Failure.usage(response.problem());
        }

        static Answer of(Response response) {
            return new Answer(response.status(), response.body());
        }
    }

    /** @param nodes base URLs, tried in turn */
    public HttpCalls(List<String> nodes, String token) {
        this(nodes, token, NodeConnections.DEFAULT_ANSWER_LIMIT);
    }

    public HttpCalls(List<String> nodes, String token, Duration answerLimit) {
        try {
            this.nodes = new NodeConnections(nodes, token, answerLimit);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
        this.token = token;
    }

    NodeConnections nodes() {
        return nodes;
    }

    public String token() {
        return token;
    }

    /** A name as one segment of a path. */
    public static String segment(String name) {
        return NodeConnections.segment(name);
    }

    /** @throws Failure if no node answers */
    public Answer get(String path) {
        return call("GET", path, null);
    }

    /** The request must be safe to repeat, since it goes to the next node when one fails to answer. */
    public Answer post(String path, byte[] json) {
        return call("POST", path, json);
    }

    public Answer postJson(String path, Object value) {
        return post(path, Json.write(value).getBytes(UTF_8));
    }

    public Answer delete(String path) {
        return call("DELETE", path, null);
    }

    private Answer call(String method, String path, byte @Nullable [] body) {
        try {
            return Answer.of(nodes.call(method, path, body));
        } catch (TwinbookException e) {
            throw Failure.unreachable(String.valueOf(e.getMessage()));
        }
    }

    /** Opens a long body of any type, at the first node that can give it. */
    public Download download(String path) {
        return download(path, null);
    }

    /** The same, by a POST that only reads if there is a body. */
    public Download download(String path, byte @Nullable [] body) {
        List<String> failures = new ArrayList<>();
        for (String node : nodes.urls()) {
            try {
                HttpURLConnection http = new NodeConnections(nodes.urls(), token, DOWNLOAD_SILENCE)
                        .open(body == null ? "GET" : "POST", node + path, body);
                if (http.getResponseCode() == 200) {
                    return new Download(http.getHeaderFields(), new DownloadStream(http.getInputStream(), node));
                }
                Response refusal = Response.of(http);
                if (!refusal.isTemporary()) {
                    Answer.of(refusal).orFail();
                }
                failures.add(refusal.problem());
            } catch (IOException e) {
                failures.add("cannot reach Twinbook at " + node + " (" + e.getMessage() + ")");
            }
        }
        throw Failure.unreachable(String.join("; ", failures));
    }

    /** Asks the first node, and passes on each line of a 200 as it comes. */
    Answer postForLines(String path, byte[] body, Consumer<JsonNode> lines) {
        try {
            HttpURLConnection http = nodes.open("POST", nodes.urls().get(0) + path, body);
            if (http.getResponseCode() != 200) {
                return Answer.of(Response.of(http));
            }
            try (MappingIterator<JsonNode> values =
                    new ObjectMapper().readerFor(JsonNode.class).readValues(http.getInputStream())) {
                while (values.hasNextValue()) {
                    lines.accept(values.nextValue());
                }
            }
            return new Answer(200, MissingNode.getInstance());
        } catch (IOException e) {
            throw Failure.unreachable("cannot reach Twinbook at " + nodes.urls().get(0) + " (" + e.getMessage() + ")");
        }
    }
}
