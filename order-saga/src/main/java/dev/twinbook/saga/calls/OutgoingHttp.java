package dev.twinbook.saga.calls;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Posts JSON from one thread, which starts at the first call. A slow peer holds a socket and no thread. */
public final class OutgoingHttp implements AutoCloseable {
    private record Started(Context loop, HttpClient client, HttpClientOptions options) {}

    /** Under the 5 s after which common servers close an idle connection. */
    private static final int KEEP_ALIVE_SECONDS = 4;

    private static final Duration TIME_TO_FINISH = Duration.ofMinutes(10);

    private final Supplier<HttpClientOptions> options;
    private @Nullable Started started;

    public OutgoingHttp(HttpClientOptions options) {
        this(() -> options);
    }

    /** @param options once it gives other ones, new calls use them, on new connections and in new TLS sessions */
    public OutgoingHttp(Supplier<HttpClientOptions> options) {
        this.options = options;
    }

    /** A request that follows no redirect. */
    public static RequestOptions request(URI url) {
        boolean tls = url.getScheme().equalsIgnoreCase("https");
        int defaultPort = tls ? 443 : 80;
        String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
        return new RequestOptions()
                .setHost(url.getHost())
                .setPort(url.getPort() < 0 ? defaultPort : url.getPort())
                .setSsl(tls)
                .setMethod(HttpMethod.POST)
                .setURI(url.getRawQuery() == null ? path : path + "?" + url.getRawQuery())
                .setFollowRedirects(false)
                .putHeader("Content-Type", "application/json")
                .putHeader("User-Agent", "Twinbook");
    }

    /**
     * A call that fails closes its connection, so that endless answers cannot pile up.
     *
     * @param timeout for all of it, from connecting to the reader's result; then it fails with a {@link TimeoutException}
     */
    public <T> CompletableFuture<T> post(
            RequestOptions request, byte[] body, Duration timeout, Function<HttpClientResponse, Future<T>> reader) {
        Started http = started();
        Vertx vertx = http.loop().owner();
        Promise<T> result = Promise.promise();
        http.loop().runOnContext(now -> {
            long timer = vertx.setTimer(timeout.toMillis(), id -> result.tryFail(new TimeoutException()));
            result.future().onComplete(over -> vertx.cancelTimer(timer));
            http.client()
                    .request(request.setConnectTimeout(timeout.toMillis()))
                    .onSuccess(connected -> exchange(connected, body, reader, result))
                    .onFailure(result::tryFail);
        });
        return result.future().toCompletionStage().toCompletableFuture();
    }

    private static <T> void exchange(
            HttpClientRequest request, byte[] body, Function<HttpClientResponse, Future<T>> reader, Promise<T> result) {
        request.exceptionHandler(result::tryFail);
        result.future().onFailure(fault -> request.reset());
        if (!result.future().isComplete()) {
            request.send(Buffer.buffer(body))
                    .compose(response -> reader.apply(response.exceptionHandler(result::tryFail)))
                    .onSuccess(result::tryComplete)
                    .onFailure(result::tryFail);
        }
    }

    private synchronized Started started() {
        HttpClientOptions newest = options.get();
        if (started == null) {
            Vertx vertx = Vertx.vertx(new VertxOptions()
                    .setEventLoopPoolSize(1)
                    .setUseDaemonThread(true)
                    .setFileSystemOptions(new FileSystemOptions()
                            .setClassPathResolvingEnabled(false)
                            .setFileCachingEnabled(false)));
            started = start(vertx.getOrCreateContext(), newest);
        } else if (!started.options().equals(newest)) {
            HttpClient old = started.client();
            // Later, since a shutdown would refuse the calls that are still connecting.
            started.loop().owner().setTimer(TIME_TO_FINISH.toMillis(), timer -> old.close());
            started = start(started.loop(), newest);
        }
        return started;
    }

    private static Started start(Context loop, HttpClientOptions options) {
        HttpClient client = loop.owner()
                .createHttpClient(
                        options.setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
                        new PoolOptions().setHttp1MaxSize(CallLimiter.MAX));
        return new Started(loop, client, options);
    }

    @Override
    public synchronized void close() {
        if (started != null) {
            started.loop().owner().close();
        }
    }
}
