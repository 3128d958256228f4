package dev.twinbook.gateway.oidc;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The provider's addresses and keys. A thread of its own fetches them, and the last ones count while it is down. */
public final class IdentityProvider implements AutoCloseable {
    /** @param problem why the last fetch failed */
    public record Report(String issuer, int keys, @Nullable String problem) {}

    /** What one fetch gave. */
    record Published(OIDCProviderMetadata metadata, JWKSet keys) {
        JWSKeySelector<SecurityContext> keySelector() {
            return new JWSVerificationKeySelector<>(ALGORITHMS, new ImmutableJWKSet<>(keys));
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(IdentityProvider.class);

    /** No HMAC, with which anyone who knows the public key or the client's secret could sign. */
    static final Set<JWSAlgorithm> ALGORITHMS = Stream.concat(
                    JWSAlgorithm.Family.RSA.stream(),
                    Stream.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512))
            .collect(Collectors.toUnmodifiableSet());

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration FETCH_EVERY = Duration.ofMinutes(1);
    private static final Duration MIN_TIME_BETWEEN_DEMANDS = Duration.ofSeconds(5);

    private final OidcSettings settings;
    private final ScheduledExecutorService fetcher =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("oidc-keys", true));
    private volatile @Nullable Published published;
    private volatile @Nullable String problem;
    private CompletableFuture<?> demanded = CompletableFuture.completedFuture(null);
    private @Nullable MonotonicTime demandedAt;

    /** Returns at once, whether the provider is up or not. */
    @SuppressWarnings("FutureReturnValueIgnored") // A fetch reports its own failure.
    public IdentityProvider(OidcSettings settings) {
        this.settings = settings;
        fetcher.scheduleWithFixedDelay(this::fetch, 0, FETCH_EVERY.toSeconds(), TimeUnit.SECONDS);
    }

    OidcSettings settings() {
        return settings;
    }

    /** The same object for as long as the keys stay the same; null before the first fetch. */
    @Nullable
    JWKSet keys() {
        Published last = published;
        return last == null ? null : last.keys();
    }

    Published published() {
        Published last = published;
        if (last == null) {
            throw unavailable();
        }
        return last;
    }

    /** Completes once {@link #published} is as good as it gets without waiting for another fetch. */
    CompletableFuture<?> whenFetched() {
        return published == null ? fetchAgain() : CompletableFuture.completedFuture(null);
    }

    /** For a key that may be new. Callers share one fetch, so bad tokens cannot flood the provider. */
    synchronized CompletableFuture<?> fetchAgain() {
        if (demanded.isDone() && (demandedAt == null || demandedAt.isOlderThan(MIN_TIME_BETWEEN_DEMANDS))) {
            demandedAt = MonotonicTime.now();
            demanded = CompletableFuture.runAsync(this::fetch, fetcher);
        }
        return demanded;
    }

    boolean isDown() {
        return problem != null;
    }

    /** It gives no cause, since strangers read it. */
    static UnavailableException unavailable() {
        return new UnavailableException(
                "the sign-in provider does not answer; twinbook status says why. Twinbook's own tokens still work");
    }

    private void fetch() {
        try {
            OIDCProviderMetadata metadata =
                    OIDCProviderMetadata.resolve(new Issuer(settings.issuer()), this::configure);
            HTTPResponse response = send(new HTTPRequest(HTTPRequest.Method.GET, metadata.getJWKSetURI()));
            response.ensureStatusCode(HTTPResponse.SC_OK);
            JWKSet fetched = JWKSet.parse(response.getBody());
            JWKSet known = keys();
            published = new Published(metadata, known != null && known.equals(fetched) ? known : fetched);
            problem = null;
        } catch (IOException | GeneralException | ParseException | RuntimeException e) {
            if (problem == null) {
                LOG.warn("cannot fetch the keys of {}: {}", settings.issuer(), e.toString());
            }
            problem = "cannot fetch its keys: " + e.getMessage();
        }
    }

    HTTPResponse send(HTTPRequest request) throws IOException {
        if (settings.issuer().startsWith("https:")
                && !"https".equals(request.getURI().getScheme())) {
            throw new IOException("the provider names an address without TLS: " + request.getURI());
        }
        configure(request);
        return request.send();
    }

    private void configure(HTTPRequest request) {
        request.setConnectTimeout((int) TIMEOUT.toMillis());
        request.setReadTimeout((int) TIMEOUT.toMillis());
        request.setFollowRedirects(false);
        request.setSSLSocketFactory(settings.sockets());
    }

    public Report report() {
        JWKSet keys = keys();
        return new Report(settings.issuer(), keys == null ? 0 : keys.size(), problem);
    }

    @Override
    public void close() {
        fetcher.shutdownNow();
    }
}
