package dev.twinbook.gateway.http;

import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;

/** Refuses a request whose first line or headers cannot be read. Vert.x would do so without a word of why. */
final class MalformedRequests {
    private MalformedRequests() {}

    static void refuse(HttpServerRequest request) {
        Answer answer = problem(request.decoderResult().cause()).document();
        request.response()
                .setStatusCode(answer.status())
                .putHeader(HttpHeaders.CONTENT_TYPE, answer.contentType())
                .putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE)
                .end(Buffer.buffer(answer.body()))
                .onComplete(sent -> request.connection().close());
    }

    private static Problem problem(Throwable cause) {
        if (cause instanceof TooLongHttpLineException) {
            return new Problem(414, "the request line may be at most 8 KiB");
        }
        if (cause instanceof TooLongHttpHeaderException) {
            return new Problem(431, "the headers may be at most 8 KiB together");
        }
        // The cause may quote a header, and so a token.
        return new Problem(400, "the request line or a header is not well-formed HTTP/1.1");
    }
}
