package dev.twinbook.gateway.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.schemas.StrictUtf8;
import dev.twinbook.schemas.json.Json;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request that was let in and read whole. */
public final class Call {
    private static final int SHORTEST_FIELD_BYTES = 5;

    private final HttpServerRequest request;
    private final List<String> pattern;
    private final String[] segments;
    private final @Nullable Identity identity;
    private final Body memory;
    private final byte[] body;
    private final PortLoop listener;
    private @Nullable Map<String, String> parameters;

    Call(
            HttpServerRequest request,
            List<String> pattern,
            String[] segments,
            @Nullable Identity identity,
            Body body,
            PortLoop listener) {
        this.request = request;
        this.pattern = pattern;
        this.segments = segments;
        this.identity = identity;
        this.memory = body;
        this.body = body.whole();
        this.listener = listener;
    }

    public Identity identity() {
        return requireNonNull(identity, "this route takes no token");
    }

    public byte[] body() {
        return body;
    }

    /** Takes memory for parsed JSON fields from the port's allowance, or refuses the request with 429. */
    public void chargeFields(int fields) {
        memory.chargeFields(fields);
    }

    /** The body, for a JSON parser that does not count its fields. It is charged for as many as would fit in it. */
    public byte[] jsonBody() {
        chargeFields(body.length / SHORTEST_FIELD_BYTES);
        return body;
    }

    /** @param fields for the message, if the body is not JSON of this type */
    public <T> T json(Class<T> type, String fields) {
        try {
            T value = StrictUtf8.firstFault(body, 0, body.length) < 0 ? Json.MAPPER.readValue(jsonBody(), type) : null;
            if (value != null) {
                return value;
            }
        } catch (IOException expected) {
            // The parser's words would name Java's types.
        }
        throw new Problem(400, "the body must be a JSON object with " + fields + ", and nothing else");
    }

    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    /** The decoded segment that the route calls {@code {name}}. */
    public String path(String name) {
        return decode(segments[pattern.indexOf("{" + name + "}")]);
    }

    /** What the route's {@code **} matched, as it was sent. */
    public String rest() {
        return String.join("/", List.of(segments).subList(pattern.size() - 1, segments.length));
    }

    public @Nullable String query(String name) {
        return query().get(name);
    }

    public String required(String name) {
        String value = query(name);
        if (value == null) {
            throw new Problem(400, "the parameter " + name + " is needed");
        }
        return value;
    }

    /** A parameter that is a whole number, and not negative. */
    public long number(String name, long ifAbsent) {
        String value = query(name);
        if (value != null && !(value.matches("[0-9]{1,19}") && new BigInteger(value).bitLength() < Long.SIZE)) {
            throw new Problem(400, name + " must be a whole number, and not negative");
        }
        return value == null ? ifAbsent : Long.parseLong(value);
    }

    /** For calls where a misspelt filter would give a wrong answer that looks right. */
    public void allowOnly(List<String> parameters) {
        if (!parameters.containsAll(query().keySet())) {
            throw new Problem(400, "this call takes only the parameters " + String.join(", ", parameters));
        }
    }

    private Map<String, String> query() {
        if (parameters == null) {
            parameters = parseQuery(false);
        }
        return parameters;
    }

    /** Also those with an empty value, which otherwise count as absent. */
    public Map<String, String> parametersAsSent() {
        return parseQuery(true);
    }

    private Map<String, String> parseQuery(boolean withEmpty) {
        String query = request.query();
        if (query == null) {
            return Map.of();
        }
        Map<String, String> values = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            String value = parts.length == 2 ? parts[1] : "";
            boolean given = withEmpty ? !pair.isEmpty() : !value.isEmpty();
            if (given && values.put(decode(parts[0]), decode(value)) != null) {
                throw new Problem(400, decode(parts[0]) + " is given twice");
            }
        }
        return values;
    }

    /** A plus stays a plus, as in a time's offset. The URL's bytes arrive as Latin-1, escaped or not. */
    private static String decode(String raw) {
        if (isPlain(raw)) {
            return raw;
        }
        try {
            return new String(
                    URLDecoder.decode(raw.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "a % in the URL must be followed by two hexadecimal digits");
        }
    }

    private static boolean isPlain(String raw) {
        for (int i = 0; i < raw.length(); i++) {
            if (raw.charAt(i) == '%' || raw.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    /** The request's event loop: the place for work that follows a writer's answer. */
    public Executor loop() {
        return listener;
    }

    /** To be asked only on the request's event loop. */
    public EventLoopLag lag() {
        return listener.lag;
    }

    /** Runs blocking work on the port's bounded pool. */
    public <T> CompletableFuture<T> offLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, listener.workers());
    }
}
