package dev.twinbook.gateway.oidc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.RefusedTokenException;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.http.Problem;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Twinbook's own tokens, and beside them the provider's. A provider's token is verified once, off the event loop. */
public final class ProviderTokens implements Tokens, AutoCloseable {
    /** @param keys those that verified it. Once they change it is verified again, since its key may be withdrawn */
    private record Verified(Identity person, JWKSet keys) {}

    private static final int MAX_REMEMBERED = 10_000;
    private static final int MAX_WAITING = 1_000;
    private static final int THREADS = 4;

    private final Tokens own;
    private final IdentityProvider provider;
    private final OidcSettings settings;
    private final PersonNames names;
    private final Cache<String, Verified> byHash = Caffeine.newBuilder()
            .maximumSize(MAX_REMEMBERED)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();
    // Apart from the ports' workers, which strangers' tokens must not keep busy.
    private final ExecutorService verifiers = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new DefaultThreadFactory("oidc-verifier", true));

    public ProviderTokens(Tokens own, IdentityProvider provider, PersonNames names) {
        this.own = own;
        this.provider = provider;
        this.settings = provider.settings();
        this.names = names;
    }

    @Override
    public Optional<Identity> withHash(String hash) {
        Optional<Identity> token = own.withHash(hash);
        return token.isPresent() ? token : remembered(hash);
    }

    @SuppressWarnings("ReferenceEquality") // The provider keeps the object for as long as the keys are the same.
    private Optional<Identity> remembered(String hash) {
        return Optional.ofNullable(byHash.getIfPresent(hash))
                .filter(verified -> verified.keys() == provider.keys())
                .map(Verified::person)
                .filter(person -> !person.hasExpired(InstantSource.system()));
    }

    @Override
    public CompletableFuture<Identity> verify(String secret) {
        // Every JSON Web Token starts so, being {" in Base64.
        if (!secret.startsWith("ey")) {
            return own.verify(secret);
        }
        return CompletableFuture.supplyAsync(() -> parse(secret), verifiers)
                .thenCompose(token -> check(token)
                        .map(CompletableFuture::completedFuture)
                        .orElseGet(() -> provider.fetchAgain()
                                .thenApplyAsync(fetched -> check(token).orElseThrow(this::notSigned), verifiers)));
    }

    /** Refuses what needs no key to be refused, so that such a token causes no fetch. */
    private SignedJWT parse(String secret) {
        try {
            SignedJWT token = SignedJWT.parse(secret);
            if (!IdentityProvider.ALGORITHMS.contains(token.getHeader().getAlgorithm())) {
                throw new RefusedTokenException("this token is signed by neither RSA nor ECDSA");
            }
            checkClaims(token.getJWTClaimsSet());
            return token;
        } catch (ParseException e) {
            throw new RefusedTokenException("this is neither a known token nor a signed token of the provider");
        }
    }

    private void checkClaims(JWTClaimsSet claims) {
        if (!settings.issuer().equals(claims.getIssuer())) {
            throw new RefusedTokenException("this token's issuer is not oidc.issuer");
        }
        if (!claims.getAudience().contains(settings.audience())) {
            throw new RefusedTokenException("this token's audience is not oidc.audience");
        }
        if (claims.getExpirationTime() == null
                || claims.getSubject() == null
                || claims.getSubject().isEmpty()) {
            throw new RefusedTokenException("this token lacks an expiry or a subject");
        }
        Instant expiry = claims.getExpirationTime().toInstant();
        if (!Instant.now().isBefore(expiry)) {
            throw new RefusedTokenException("this token expired at " + expiry);
        }
    }

    /** @return empty if no known key has signed it */
    private Optional<Identity> check(SignedJWT token) {
        if (provider.keys() == null) {
            return Optional.empty();
        }
        IdentityProvider.Published published = provider.published();
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSKeySelector(published.keySelector());
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(null, null));
        try {
            Identity person = identify(processor.process(token, null));
            byHash.put(Tokens.hash(token.getParsedString()), new Verified(person, published.keys()));
            return Optional.of(person);
        } catch (BadJWTException e) {
            throw new RefusedTokenException("this token is not valid at this time; check the clocks");
        } catch (BadJOSEException | JOSEException e) {
            return Optional.empty();
        }
    }

    private RuntimeException notSigned() {
        return provider.isDown()
                ? IdentityProvider.unavailable()
                : new RefusedTokenException("this is no access token that a present key of the provider has signed");
    }

    private Identity identify(JWTClaimsSet claims) {
        Object listed = claim(claims.getClaims(), settings.groupsClaim());
        Stream<?> groups = listed instanceof Collection<?> many ? many.stream() : Stream.ofNullable(listed);
        Set<Scope> scopes = groups.flatMap(
                        group -> settings.groups().getOrDefault(String.valueOf(group), Set.of()).stream())
                .collect(Collectors.toUnmodifiableSet());
        if (scopes.isEmpty()) {
            throw new Problem(
                    403,
                    "your token's claim " + settings.groupsClaim() + " names no group that oidc.groups gives a scope");
        }
        return new Identity(
                names.of(claims),
                scopes,
                List.of(),
                false,
                claims.getExpirationTime().toInstant());
    }

    /** A name with dots is one claim, such as a URL, or else a path, such as {@code realm_access.roles}. */
    private static @Nullable Object claim(Map<?, ?> claims, String name) {
        String[] path = name.split("\\.", 2);
        return !claims.containsKey(name) && path.length == 2 && claims.get(path[0]) instanceof Map<?, ?> inner
                ? claim(inner, path[1])
                : claims.get(name);
    }

    @Override
    public void close() {
        verifiers.shutdownNow();
    }
}
