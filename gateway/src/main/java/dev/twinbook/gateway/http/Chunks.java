package dev.twinbook.gateway.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A response's body as a stream. Each write waits for the socket, so a slow reader costs no memory. */
final class Chunks extends OutputStream {
    private static final Logger LOG = LoggerFactory.getLogger(Chunks.class);
    private static final int CHUNK_BYTES = 64 << 10;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final HttpServerResponse response;

    private Chunks(HttpServerResponse response) {
        this.response = response;
    }

    /** @param refuse answers a failure that came before the first byte was sent */
    static void send(HttpServerRequest request, Answer.Streamer stream, Executor workers, Consumer<Exception> refuse) {
        HttpServerResponse response = request.response().setChunked(true);
        try {
            workers.execute(() -> {
                try {
                    OutputStream out = new BufferedOutputStream(new Chunks(response), CHUNK_BYTES);
                    stream.writeTo(out);
                    out.flush();
                    response.end();
                } catch (IOException | RuntimeException e) {
                    if (response.headWritten() || response.closed()) {
                        LOG.warn("the answer to {} was cut short", request.path(), e);
                        request.connection().close();
                    } else {
                        refuse.accept(e);
                    }
                }
            });
        } catch (RejectedExecutionException e) {
            refuse.accept(e);
        }
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Future<Void> written = response.write(Buffer.buffer(length).appendBytes(bytes, offset, length));
        try {
            written.toCompletionStage()
                    .toCompletableFuture()
                    .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw new IOException("the client has stopped reading", e);
        }
    }
}
