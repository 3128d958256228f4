package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.schemas.json.Json;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Makes one try of a notification. A slow endpoint holds a socket and no thread, and its answer's body is thrown away. */
final class WebhookSender implements AutoCloseable {
    /** @param result in our own words, as it goes into the log */
    record Outcome(boolean delivered, String result) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int CONNECTIONS_PER_HOST = 4_096;

    private final AddressCheck addresses;
    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setUseDaemonThread(true)
            .setFileSystemOptions(
                    new FileSystemOptions().setClassPathResolvingEnabled(false).setFileCachingEnabled(false)));
    private final HttpClient http = vertx.createHttpClient(
            new HttpClientOptions().setKeepAliveTimeout(4).setConnectTimeout((int) TIMEOUT.toMillis()),
            new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST));

    /** The system's resolver blocks, so each host gets a thread, and its tries share the lookup. */
    private final ExecutorService resolvers =
            Executors.newCachedThreadPool(task -> Notifier.daemon(task, "notify-lookup"));

    private final Map<String, CompletableFuture<List<InetAddress>>> lookups = new ConcurrentHashMap<>();

    WebhookSender(AddressCheck addresses) {
        this.addresses = addresses;
    }

    /** The future never fails. */
    CompletableFuture<Outcome> deliver(Webhook webhook, WebhookSigner signer, Notice notice) {
        URI url = URI.create(webhook.url());
        return lookUp(url)
                .thenCompose(found -> {
                    InetAddress address = found.get((int) (notice.progress().tries() % found.size()));
                    byte[] body = Json.write(WebhookBody.of(notice)).getBytes(UTF_8);
                    RequestOptions options = request(url, address);
                    signer.headers(WebhookBody.id(notice), body, Instant.now()).forEach(options::putHeader);
                    return http.request(options)
                            .compose(request -> exchange(request, body))
                            .toCompletionStage();
                })
                .handle((status, failure) -> failure == null
                        ? new Outcome(status / 100 == 2, "HTTP " + status)
                        : new Outcome(
                                false, explain(failure instanceof CompletionException ? failure.getCause() : failure)));
    }

    private CompletableFuture<List<InetAddress>> lookUp(URI url) {
        var lookup = lookups.computeIfAbsent(
                url.getHost(), host -> CompletableFuture.supplyAsync(() -> addresses.resolve(url), resolvers));
        return lookup.whenComplete((found, failure) -> lookups.remove(url.getHost(), lookup));
    }

    /** The connection goes to the address that was checked. The name is only for the Host header and the certificate. */
    private static RequestOptions request(URI url, InetAddress address) {
        boolean tls = url.getScheme().equalsIgnoreCase("https");
        int defaultPort = tls ? 443 : 80;
        int port = url.getPort() < 0 ? defaultPort : url.getPort();
        String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
        return new RequestOptions()
                .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, port)))
                .setHost(url.getHost())
                .setPort(port)
                .setSsl(tls)
                .setMethod(HttpMethod.POST)
                .setURI(url.getRawQuery() == null ? path : path + "?" + url.getRawQuery())
                .setFollowRedirects(false)
                .setConnectTimeout(TIMEOUT.toMillis())
                .putHeader("content-type", "application/json")
                .putHeader("user-agent", "Twinbook");
    }

    private Future<Integer> exchange(HttpClientRequest request, byte[] body) {
        Promise<Integer> status = Promise.promise();
        Promise<Object> ended = Promise.promise();
        long timer = vertx.setTimer(TIMEOUT.toMillis(), id -> {
            status.tryFail(new TimeoutException());
            ended.tryComplete();
            request.connection().close();
        });
        request.exceptionHandler(status::tryFail)
                .send(Buffer.buffer(body))
                .compose(response -> {
                    status.tryComplete(response.statusCode());
                    return response.exceptionHandler(ended::tryComplete).end();
                })
                .onFailure(status::tryFail)
                .onComplete(done -> {
                    vertx.cancelTimer(timer);
                    ended.tryComplete();
                });
        // Only at the body's end, so that endless answers cannot pile up connections.
        return ended.future().compose(over -> status.future());
    }

    private static String explain(@Nullable Throwable failure) {
        if (failure instanceof AddressCheck.Refused) {
            return requireNonNull(failure.getMessage());
        } else if (failure instanceof TimeoutException) {
            return "no answer in " + TIMEOUT.toSeconds() + " s";
        } else if (failure instanceof SSLException) {
            return "TLS failed";
        }
        return failure instanceof ConnectException ? "cannot connect" : "no valid HTTP answer";
    }

    @Override
    public void close() {
        resolvers.shutdownNow();
        vertx.close();
    }
}
