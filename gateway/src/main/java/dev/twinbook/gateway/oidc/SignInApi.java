package dev.twinbook.gateway.oidc;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.Nonce;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The calls by which the console signs a person in. They need no token. */
public final class SignInApi implements Api {
    private record Grant(
            @Nullable String code,
            @Nullable String redirectUri,
            @Nullable String verifier,
            @Nullable String nonce,
            @Nullable String refreshToken) {}

    /** So that strangers, or a provider that hangs, cannot take all the port's workers. */
    private static final int MAX_AT_ONCE = 4;

    private final @Nullable CodeFlow flow;
    private final Semaphore underWay = new Semaphore(MAX_AT_ONCE);

    /** @param provider null if none is configured */
    public SignInApi(@Nullable IdentityProvider provider, Tokens tokens) {
        this.flow = provider == null ? null : new CodeFlow(provider, tokens);
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.add(
                HttpMethod.GET,
                "/v1/sign-in",
                null,
                call -> completedFuture(Answer.json(Map.of("oidc", flow != null))));
        routes.add(HttpMethod.GET, "/v1/sign-in/start", null, this::start);
        routes.add(HttpMethod.POST, "/v1/sign-in/token", null, this::exchange);
    }

    private CodeFlow flow() {
        if (flow == null) {
            throw new Problem(404, "the configuration has no oidc; sign in with a token");
        }
        return flow;
    }

    private CompletableFuture<Answer> start(Call call) {
        URI redirect = field("redirect_uri", call.query("redirect_uri"), URI::create);
        return flow().provider().whenFetched().thenApply(fetched -> secret(flow().start(redirect)));
    }

    private CompletableFuture<Answer> exchange(Call call) {
        CodeFlow configured = flow();
        Grant grant = call.json(Grant.class, "refresh_token, or with code, redirect_uri, verifier and nonce");
        if (grant.refreshToken() != null) {
            RefreshToken refreshToken = field("refresh_token", grant.refreshToken(), RefreshToken::new);
            return askProvider(call, () -> configured.renew(refreshToken));
        }
        AuthorizationCode code = field("code", grant.code(), AuthorizationCode::new);
        URI redirect = field("redirect_uri", grant.redirectUri(), URI::create);
        CodeVerifier verifier = field("verifier", grant.verifier(), CodeVerifier::new);
        Nonce nonce = field("nonce", grant.nonce(), Nonce::new);
        return askProvider(call, () -> configured.finish(code, redirect, verifier, nonce));
    }

    private CompletableFuture<Answer> askProvider(Call call, Supplier<CodeFlow.Session> work) {
        if (!underWay.tryAcquire()) {
            throw new Problem(429, "too many are signing in at once; try again");
        }
        return flow().provider()
                .whenFetched()
                .thenCompose(fetched -> call.offLoop(() -> secret(work.get())))
                .whenComplete((answer, failure) -> underWay.release());
    }

    private static Answer secret(Object value) {
        return Answer.json(value).with("cache-control", "no-store");
    }

    private static <T> T field(String name, @Nullable String text, Function<String, T> parser) {
        try {
            if (text != null) {
                return parser.apply(text);
            }
        } catch (IllegalArgumentException expected) {
            // The parser's words might quote a secret.
        }
        throw new Problem(400, name + " is missing or malformed");
    }
}
