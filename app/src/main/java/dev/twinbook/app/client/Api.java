package dev.twinbook.app.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.app.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls whichever of a deployment's nodes answers. It uses the JDK's older client, which starts much faster. */
public final class Api {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);
    private static final Duration DOWNLOAD_SILENCE = Duration.ofMinutes(10);
    private static final Duration USUAL_ANSWER_LIMIT = Duration.ofSeconds(40);

    private final List<String> nodes;
    private final String token;
    private final Duration answerLimit;
    private volatile int preferred;

    /** @param body throws a {@link Failure} if the node breaks it off */
    public record Download(Map<String, List<String>> headers, InputStream body) {}

    /** A response with any status. A body that is not JSON is a missing node. */
    public record Answer(int status, JsonNode body) {
        /** The body of a 200 or 202, or else the failure that the status stands for. */
        public JsonNode orFail() {
            if (status == 200 || status == 202) {
                return body;
            }
            if (isTemporary()) {
                throw Failure.unreachable(problem());
            }
            throw status == 404 ? Failure.found(problem()) : Failure.usage(problem());
        }

        boolean isTemporary() {
            return status == 429 || status >= 500;
        }

        String problem() {
            return body.path("detail").asText(body.path("title").asText("the answer was HTTP " + status));
        }
    }

    /** @param nodes base URLs, tried in turn */
    public Api(List<String> nodes, String token) {
        this(nodes, token, USUAL_ANSWER_LIMIT);
    }

    public Api(List<String> nodes, String token, Duration answerLimit) {
        if (!token.matches("[!-~]+")) {
            throw Failure.usage("a token is ASCII without spaces or line breaks");
        }
        this.nodes = nodes.stream().map(url -> url.replaceAll("/+$", "")).toList();
        this.token = token;
        this.answerLimit = answerLimit;
    }

    public String token() {
        return token;
    }

    /** A name as one segment of a path. */
    public static String segment(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** One part of a query, or nothing if it has no value. */
    public static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + segment(value);
    }

    /** @throws Failure if no node answers */
    public Answer get(String path) {
        return call("GET", path, null);
    }

    /** The request must be safe to repeat, since it goes to the next node when one fails to answer. */
    public Answer post(String path, byte[] json) {
        return call("POST", path, json);
    }

    public Answer delete(String path) {
        return call("DELETE", path, null);
    }

    private Answer call(String method, String path, byte @Nullable [] body) {
        List<String> failures = new ArrayList<>();
        int first = preferred;
        for (int i = 0; i < nodes.size(); i++) {
            int node = (first + i) % nodes.size();
            try {
                Answer answer = answerOf(send(method, nodes.get(node) + path, body));
                preferred = answer.isTemporary() ? (node + 1) % nodes.size() : node;
                return answer;
            } catch (IOException e) {
                failures.add(nodes.get(node) + " (" + e.getMessage() + ")");
            }
        }
        throw Failure.unreachable("cannot reach Twinbook at " + String.join(" or ", failures));
    }

    /** Opens a long body of any type, at the first node that can give it. */
    public Download download(String path) {
        List<String> failures = new ArrayList<>();
        for (String node : nodes) {
            try {
                HttpURLConnection http = new Api(nodes, token, DOWNLOAD_SILENCE).send("GET", node + path, null);
                if (http.getResponseCode() == 200) {
                    return new Download(http.getHeaderFields(), new Unbroken(http.getInputStream(), node));
                }
                Answer refusal = answerOf(http);
                if (!refusal.isTemporary()) {
                    refusal.orFail();
                }
                failures.add(refusal.problem());
            } catch (IOException e) {
                failures.add("cannot reach Twinbook at " + node + " (" + e.getMessage() + ")");
            }
        }
        throw Failure.unreachable(String.join("; ", failures));
    }

    /** Asks the first node, and passes on each line of a 200 as it comes. */
    Answer postForLines(String path, Consumer<JsonNode> lines) {
        try {
            HttpURLConnection http = send("POST", nodes.get(0) + path, new byte[0]);
            if (http.getResponseCode() != 200) {
                return answerOf(http);
            }
            try (MappingIterator<JsonNode> values =
                    JSON.readerFor(JsonNode.class).readValues(http.getInputStream())) {
                while (values.hasNextValue()) {
                    lines.accept(values.nextValue());
                }
            }
            return new Answer(200, JSON.missingNode());
        } catch (IOException e) {
            throw Failure.unreachable("cannot reach Twinbook at " + nodes.get(0) + " (" + e.getMessage() + ")");
        }
    }

    private HttpURLConnection send(String method, String url, byte @Nullable [] body) throws IOException {
        HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestMethod(method);
        http.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
        http.setReadTimeout((int) answerLimit.toMillis());
        http.setInstanceFollowRedirects(false);
        http.setRequestProperty("Authorization", "Bearer " + token);
        http.setRequestProperty("Accept", "application/json");
        if (body != null) {
            http.setRequestProperty("Content-Type", "application/json");
            http.setDoOutput(true);
            try (OutputStream out = http.getOutputStream()) {
                out.write(body);
            }
        }
        return http;
    }

    private static Answer answerOf(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
            boolean json = in != null && String.valueOf(http.getContentType()).contains("json");
            if (status == 200 && !json) {
                throw new IOException("its answer is not JSON");
            }
            return new Answer(status, json ? JSON.readTree(in) : JSON.missingNode());
        }
    }
}
