package dev.twinbook.app;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.twinbook.sandbox.Ports;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.TimeUnit;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.OAuth2Config;
import no.nav.security.mock.oauth2.token.KeyProvider;
import no.nav.security.mock.oauth2.token.OAuth2TokenProvider;

/** A real OpenID Connect provider, at the address that the shared sandbox trusts. Each one has a new key. */
final class SignInProvider implements AutoCloseable {
    private static final int PORT = Ports.free();

    static final String ISSUER = "http://127.0.0.1:" + PORT + "/staff";
    static final String SETTINGS = """
            oidc:
              issuer: %s
              client_id: console
              audience: console
              groups_claim: groups
              groups: {support: [read], clerks: [write], ops: [operate], chiefs: [admin]}
            """.formatted(ISSUER);

    final RSAKey key;
    final MockOAuth2Server server;

    SignInProvider() throws JOSEException {
        key = new RSAKeyGenerator(2048).keyID("staff").generate();
        // The provider's own page would load fonts from the internet.
        String loginPage = Twinbook.scratchFile("""
                <form method="post"><input name="username"><input name="claims"><button>Log in</button></form>""").toString();
        server = new MockOAuth2Server(
                new OAuth2Config(true, loginPage, null, false, new OAuth2TokenProvider(new KeyProvider(List.of(key)))));
        server.start(InetAddress.getLoopbackAddress(), PORT);
    }

    /** Valid claims, for a test to change. */
    static JWTClaimsSet.Builder claims(String subject, String... groups) {
        return new JWTClaimsSet.Builder()
                .issuer(ISSUER)
                .audience("console")
                .subject(subject)
                .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                .claim("groups", List.of(groups));
    }

    String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        return sign(claims, JWSAlgorithm.RS256, key.getKeyID(), new RSASSASigner(key));
    }

    static String sign(JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, String keyId, JWSSigner signer)
            throws JOSEException {
        SignedJWT token =
                new SignedJWT(new JWSHeader.Builder(algorithm).keyID(keyId).build(), claims.build());
        token.sign(signer);
        return token.serialize();
    }

    /** How often the keys were fetched since the last call. */
    int takeKeyFetches() {
        int fetches = 0;
        try {
            while (true) {
                fetches += "/staff/jwks"
                                .equals(server.takeRequest(0, TimeUnit.SECONDS).getPath())
                        ? 1
                        : 0;
            }
        } catch (RuntimeException noMoreRequests) {
            return fetches;
        }
    }

    @Override
    public void close() {
        server.shutdown();
    }
}
