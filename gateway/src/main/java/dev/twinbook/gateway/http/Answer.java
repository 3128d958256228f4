package dev.twinbook.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import io.vertx.core.http.HttpHeaders;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP response.
 *
 * @param stream what writes the body bit by bit; null when the body is given whole
 */
public record Answer(
        int status,
        CharSequence contentType,
        byte[] body,
        Map<String, String> headers,
        @Nullable Streamer stream) {
    /** Writes a long body, on a worker thread. If it throws, the connection is cut, so that no part passes for the whole. */
    public interface Streamer {
        void writeTo(OutputStream out) throws IOException;
    }

    public static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    public Answer(int status, CharSequence contentType, byte[] body) {
        this(status, contentType, body, status == 429 || status == 503 ? Map.of("retry-after", "1") : Map.of(), null);
    }

    public static Answer json(Object value) {
        return json(200, JSON, value);
    }

    public static Answer json(int status, CharSequence contentType, Object value) {
        return new Answer(status, contentType, Json.write(value).getBytes(UTF_8));
    }

    public static Answer streamed(CharSequence contentType, Streamer stream) {
        return new Answer(200, contentType, new byte[0], Map.of(), stream);
    }

    public Answer with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Answer(status, contentType, body, more, stream);
    }
}
