package dev.twinbook.client;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls whichever of a deployment's nodes answers. It uses the JDK's older client, which starts much faster. */
public final class NodeConnections {
    /** A node answers {@code retry} well within this, unless it is frozen or cut off. */
    public static final Duration DEFAULT_ANSWER_LIMIT = Duration.ofSeconds(40);

    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

    private final List<String> urls;
    private final String token;
    private final Duration answerLimit;
    private volatile int preferred;

    /** @param urls base URLs, tried in turn */
    public NodeConnections(List<String> urls, String token, Duration answerLimit) {
        if (!token.matches("[!-~]+")) {
            throw new IllegalArgumentException("a token is ASCII without spaces or line breaks");
        }
        this.urls = urls.stream().map(url -> url.replaceAll("/+$", "")).toList();
        this.token = token;
        this.answerLimit = answerLimit;
    }

    public List<String> urls() {
        return urls;
    }

    /** A name as one segment of a path, or as a value in a query. */
    public static String segment(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /**
     * The request must be safe to repeat, since it goes to the next node when one fails to answer.
     *
     * @throws TwinbookException if none answers
     */
    public Response call(String method, String path, byte @Nullable [] json) {
        List<String> failures = new ArrayList<>();
        int first = preferred;
        for (int i = 0; i < urls.size(); i++) {
            int node = (first + i) % urls.size();
            try {
                Response response = Response.of(open(method, urls.get(node) + path, json));
                preferred = response.isTemporary() ? (node + 1) % urls.size() : node;
                return response;
            } catch (IOException e) {
                failures.add(urls.get(node) + " (" + e.getMessage() + ")");
            }
        }
        throw TwinbookException.temporary("cannot reach Twinbook at " + String.join(" or ", failures));
    }

    /** For a node that answers, yet gets nothing done: it may be the one that is cut off. */
    void preferNext() {
        preferred = (preferred + 1) % urls.size();
    }

    /** Sends a request to one node, and leaves the response to be read. */
    public HttpURLConnection open(String method, String url, byte @Nullable [] json) throws IOException {
        HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestMethod(method);
        http.setConnectTimeout((int) CONNECT_LIMIT.toMillis());
        http.setReadTimeout((int) answerLimit.toMillis());
        http.setInstanceFollowRedirects(false);
        http.setRequestProperty("Authorization", "Bearer " + token);
        http.setRequestProperty("Accept", "application/json");
        if (json != null) {
            http.setRequestProperty("Content-Type", "application/json");
            http.setDoOutput(true);
            try (OutputStream out = http.getOutputStream()) {
                out.write(json);
            }
        }
        return http;
    }
}
