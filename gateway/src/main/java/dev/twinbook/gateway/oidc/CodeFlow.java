package dev.twinbook.gateway.oidc;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.twinbook.gateway.access.RefusedTokenException;
import dev.twinbook.gateway.access.Tokens;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The authorization code flow with PKCE. The browser keeps all that an attempt must remember, so any node can finish it.
 * The node talks to the provider, so that the console's pages connect to no other origin.
 */
record CodeFlow(IdentityProvider provider, Tokens tokens) {
    /** @param url where the browser goes to sign in */
    record Attempt(URI url, String state, String nonce, String verifier) {}

    /**
     * @param token for the API's calls
     * @param signOutUrl where the browser ends its session at the provider, given the ID token
     */
    record Session(
            String token,
            @Nullable String refreshToken,
            @Nullable String idToken,
            @Nullable URI signOutUrl) {}

    private ClientID client() {
        return new ClientID(provider.settings().clientId());
    }

    Attempt start(URI redirect) {
        State state = new State();
        Nonce nonce = new Nonce();
        CodeVerifier verifier = new CodeVerifier();
        OidcSettings settings = provider.settings();
        Scope scope = new Scope("openid", "profile", "email");
        settings.requestScopes().forEach(scope::add);
        AuthenticationRequest.Builder request = new AuthenticationRequest.Builder(
                        ResponseType.CODE, scope, client(), redirect)
                .endpointURI(provider.published().metadata().getAuthorizationEndpointURI())
                .state(state)
                .nonce(nonce)
                .codeChallenge(verifier, CodeChallengeMethod.S256);
        if (!settings.audience().equals(settings.clientId())) {
            request.customParameter("audience", settings.audience());
        }
        return new Attempt(request.build().toURI(), state.getValue(), nonce.getValue(), verifier.getValue());
    }

    /** Blocks. */
    Session finish(AuthorizationCode code, URI redirect, CodeVerifier verifier, Nonce nonce) {
        OIDCTokens granted = request(new AuthorizationCodeGrant(code, redirect, verifier));
        JWT idToken = granted.getIDToken();
        if (idToken == null) {
            throw new RefusedTokenException("the provider gave no ID token");
        }
        if (whyInvalid(idToken, nonce) != null) {
            provider.fetchAgain().join();
            String why = whyInvalid(idToken, nonce);
            if (why != null) {
                throw new RefusedTokenException("the provider's ID token is refused: " + why);
            }
        }
        return session(granted);
    }

    /** Blocks. */
    Session renew(RefreshToken refreshToken) {
        return session(request(new RefreshTokenGrant(refreshToken)));
    }

    private OIDCTokens request(AuthorizationGrant grant) {
        URI endpoint = provider.published().metadata().getTokenEndpointURI();
        String secret = provider.settings().clientSecret();
        TokenRequest.Builder request = secret == null
                ? new TokenRequest.Builder(endpoint, client(), grant)
                : new TokenRequest.Builder(endpoint, new ClientSecretBasic(client(), new Secret(secret)), grant);
        try {
            TokenResponse response =
                    OIDCTokenResponseParser.parse(provider.send(request.build().toHTTPRequest()));
            if (response.indicatesSuccess()) {
                return response.toSuccessResponse().getTokens().toOIDCTokens();
            }
            ErrorObject error = response.toErrorResponse().getErrorObject();
            // Without a code the answer is not the provider's, but a proxy's error page.
            if (error.getCode() == null) {
                throw IdentityProvider.unavailable();
            }
            throw new RefusedTokenException(
                    "the provider refused: " + Objects.requireNonNullElse(error.getDescription(), error.getCode()));
        } catch (IOException | ParseException e) {
            provider.fetchAgain().join();
            throw IdentityProvider.unavailable();
        }
    }

    private @Nullable String whyInvalid(JWT idToken, Nonce nonce) {
        try {
            new IDTokenValidator(
                            new Issuer(provider.settings().issuer()),
                            client(),
                            provider.published().keySelector(),
                            null)
                    .validate(idToken, nonce);
            return null;
        } catch (BadJOSEException | JOSEException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** Some providers' access tokens are opaque, or lack the groups. The ID token then serves, if it passes the same checks. */
    private Session session(OIDCTokens granted) {
        try {
            return session(granted.getAccessToken().getValue(), granted);
        } catch (CompletionException refused) {
            if (granted.getIDTokenString() == null
                    || !provider.settings()
                            .audience()
                            .equals(provider.settings().clientId())) {
                throw refused;
            }
            return session(granted.getIDTokenString(), granted);
        }
    }

    private Session session(String token, OIDCTokens granted) {
        tokens.verify(token).join();
        return new Session(
                token,
                granted.getRefreshToken() == null
                        ? null
                        : granted.getRefreshToken().getValue(),
                granted.getIDTokenString(),
                provider.published().metadata().getEndSessionEndpointURI());
    }
}
