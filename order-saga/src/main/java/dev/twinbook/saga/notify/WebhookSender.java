package dev.twinbook.saga.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.saga.calls.OutgoingHttp;
import dev.twinbook.schemas.json.Json;
import io.vertx.core.http.HttpClientOptions;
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
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Makes one try of a notification. A slow endpoint holds a socket and no thread, and its answer's body is thrown away. */
final class WebhookSender implements AutoCloseable {
    /** @param result in our own words, as it goes into the log */
    record Outcome(boolean delivered, String result) {}

    static final Duration TIMEOUT = Duration.ofSeconds(15);

    private final AddressCheck addresses;
    private final OutgoingHttp http = new OutgoingHttp(new HttpClientOptions());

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
        // The status counts, even if the body after it breaks off or never ends.
        AtomicInteger status = new AtomicInteger();
        return lookUp(url)
                .thenCompose(found -> {
                    InetAddress address = found.get((int) (notice.progress().tries() % found.size()));
                    byte[] body = Json.write(WebhookBody.of(notice)).getBytes(UTF_8);
                    RequestOptions options = request(url, address);
                    signer.headers(WebhookBody.id(notice), body, Instant.now()).forEach(options::putHeader);
                    return http.post(options, body, TIMEOUT, response -> {
                        status.set(response.statusCode());
                        return response.end();
                    });
                })
                .handle((ended, failure) -> status.get() != 0
                        ? new Outcome(status.get() / 100 == 2, "HTTP " + status)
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
        RequestOptions request = OutgoingHttp.request(url);
        return request.setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, request.getPort())));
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
        http.close();
    }
}
