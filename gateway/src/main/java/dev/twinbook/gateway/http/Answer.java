package dev.twinbook.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.json.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP response.
 *
 * @param stream what writes the body bit by bit; null when the body is given whole
 * @param shared in place of the body, bytes outside the heap from which every reader is sent slices
 */
public record Answer(
        int status,
        CharSequence contentType,
        byte[] body,
        Map<String, String> headers,
        @Nullable Streamer stream,
        @Nullable ByteBuffer shared) {
    /** Writes a long body, on a worker thread. If it throws, the connection is cut, so that a partial body never looks complete. */
    public interface Streamer {
        void writeTo(OutputStream out) throws IOException;
    }

    public static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private static final int SLICE_BYTES = 32 << 10;

    public Answer(
            int status, CharSequence contentType, byte[] body, Map<String, String> headers, @Nullable Streamer stream) {
        this(status, contentType, body, headers, stream, null);
    }

    public Answer(int status, CharSequence contentType, byte[] body) {
        this(status, contentType, body, status == 429 || status == 503 ? Map.of("retry-after", "1") : Map.of(), null);
    }

    public static Answer json(Object value) {
        return json(200, JSON, value);
    }

    public static Answer json(int status, CharSequence contentType, Object value) {
        return new Answer(status, contentType, Json.write(value).getBytes(UTF_8));
    }

    /** An answer whose body all its readers share, so that more readers take no more memory. */
    public static Answer forMany(CharSequence contentType, byte[] body, Map<String, String> headers) {
        return body.length <= SLICE_BYTES
                ? new Answer(200, contentType, body, headers, null)
                : new Answer(
                        200,
                        contentType,
                        new byte[0],
                        headers,
                        null,
                        ByteBuffer.allocateDirect(body.length).put(body).flip());
    }

    public static Answer streamed(CharSequence contentType, Streamer stream) {
        return new Answer(200, contentType, new byte[0], Map.of(), stream);
    }

    /** Adds Retry-After, in whole seconds and at least one. */
    public Answer retryAfter(Duration wait) {
        return with(
                "retry-after", Long.toString(Math.max(1, wait.plusMillis(999).toSeconds())));
    }

    public Answer with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Answer(status, contentType, body, more, stream, shared);
    }

    /** Ends the response with a body that is not streamed. */
    void sendBody(HttpServerResponse response) {
        if (shared == null) {
            response.end(Buffer.buffer(body));
        } else {
            response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(shared.limit()));
            sendFrom(0, shared, response);
        }
    }

    /** Each slice waits until the socket has taken the one before, so a slow reader holds one slice. */
    private static void sendFrom(int start, ByteBuffer bytes, HttpServerResponse response) {
        int length = Math.min(SLICE_BYTES, bytes.limit() - start);
        Buffer slice = Buffer.buffer(length).setBytes(0, bytes.slice(start, length));
        if (start + length == bytes.limit()) {
            response.end(slice);
        } else {
            response.write(slice).onSuccess(written -> sendFrom(start + length, bytes, response));
        }
    }
}
