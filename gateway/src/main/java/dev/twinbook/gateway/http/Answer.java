package dev.twinbook.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import io.vertx.core.http.HttpHeaders;
import java.util.HashMap;
import java.util.Map;

/** A whole HTTP response. */
public record Answer(int status, CharSequence contentType, byte[] body, Map<String, String> headers) {
    public static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    public Answer(int status, CharSequence contentType, byte[] body) {
        this(status, contentType, body, status == 429 || status == 503 ? Map.of("retry-after", "1") : Map.of());
    }

    public static Answer json(Object value) {
        return json(200, JSON, value);
    }

    public static Answer json(int status, CharSequence contentType, Object value) {
        return new Answer(status, contentType, Json.write(value).getBytes(UTF_8));
    }

    public Answer with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Answer(status, contentType, body, more);
    }
}
