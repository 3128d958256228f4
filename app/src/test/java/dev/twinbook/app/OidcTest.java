package dev.twinbook.app;

import static dev.twinbook.app.SignInProvider.claims;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.twinbook.app.client.HttpCalls;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tokens of a real provider, which starts only after the node. */
@Tag("slow")
@SuppressWarnings("JavaUtilDate") // The claims' builder takes nothing else.
class OidcTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private static SignInProvider provider;

    @BeforeAll
    static void startProvider() throws JOSEException {
        Twinbook.up();
        provider = new SignInProvider();
        String token = provider.sign(claims("first", "support"));
        await().atMost(TIMEOUT).until(() -> whoIs(token).status() == 200);
    }

    @AfterAll
    static void stopProvider() {
        provider.close();
    }

    private static HttpCalls with(String token) {
        return new HttpCalls(Twinbook.up().http(null), token);
    }

    private static HttpCalls.Answer whoIs(String token) {
        return with(token).get("/v1/token");
    }

    private static String nameOf(JWTClaimsSet.Builder claims) throws JOSEException {
        return whoIs(provider.sign(claims)).orFail().path("name").asText();
    }

    private static void assertRefused(String token, String why) {
        HttpCalls.Answer answer = whoIs(token);
        assertThat(answer.status()).as(why).isEqualTo(401);
        assertThat(answer.body().path("detail").asText()).contains(why);
    }

    @Test
    void groupsGiveScopesOnBothPortsAndEventsNameThePerson() throws JOSEException {
        JWTClaimsSet.Builder clerk =
                claims("4f1c", "clerks", "support", "choir").claim("email", "Clerk@example.com");
        byte[] command = Twinbook.open("oidc-till", false).getBytes(UTF_8);

        with(provider.sign(clerk)).post("/v1/commands", command).orFail();

        assertThat(Twinbook.onSandbox("events", "--account=oidc-till")
                        .lines()
                        .get(0)
                        .at("/origin/token")
                        .asText())
                .isEqualTo("clerk@example.com");
        HttpCalls admin = new HttpCalls(List.of(Twinbook.up().console()), provider.sign(clerk.jwtID("another")));
        assertThat(admin.get("/v1/token").orFail().get("scopes")).hasToString("[\"read\",\"write\"]");
        assertThat(admin.get("/v1/tokens").status()).isEqualTo(403);
        assertThat(with(provider.sign(claims("reader", "support")))
                        .post("/v1/commands", command)
                        .status())
                .isEqualTo(403);
        assertThat(whoIs(provider.sign(claims("guest", "choir"))).status()).isEqualTo(403);
    }

    @Test
    void aPersonKeepsOneNameThatIsNobodyElses() throws JOSEException {
        assertThat(nameOf(claims("1", "ops").claim("email", "ops@example.com"))).isEqualTo("ops@example.com");
        assertThat(nameOf(claims("1", "ops").claim("email", "renamed@example.com")))
                .isEqualTo("ops@example.com");
        assertThat(nameOf(claims("2", "ops").claim("email", "OPS@example.com"))).isEqualTo("ops@example.com~2");
        assertThat(nameOf(claims("sandbox", "ops"))).isEqualTo("sandbox@127.0.0.1");
        assertThat(nameOf(claims("3", "ops").claim("email", "chief@example.com").claim("email_verified", false)))
                .isEqualTo("3@127.0.0.1");
        assertThat(nameOf(claims("4", "ops").claim("preferred_username", "=a\n<b>")))
                .isEqualTo("_a__b_@127.0.0.1");
    }

    @Test
    void aTokenNeedsTheRightIssuerAudienceTimeAndAlgorithm() throws JOSEException {
        assertRefused(provider.sign(claims("x", "chiefs").issuer(SignInProvider.ISSUER + "2")), "issuer");
        assertRefused(provider.sign(claims("x", "chiefs").audience("other")), "audience");
        assertRefused(provider.sign(claims("x", "chiefs").expirationTime(new Date())), "expired at");
        assertRefused(provider.sign(claims("x", "chiefs").expirationTime(null)), "lacks an expiry");
        assertRefused(provider.sign(claims(null, "chiefs")), "subject");
        assertRefused(
                provider.sign(claims("x", "chiefs")
                        .notBeforeTime(Date.from(Instant.now().plusSeconds(300)))),
                "not valid at this time");
        assertRefused(new PlainJWT(claims("x", "chiefs").build()).serialize(), "neither a known token");
        MACSigner publicKeyAsSecret = new MACSigner(provider.key.toPublicKey().getEncoded());
        assertRefused(
                SignInProvider.sign(claims("x", "chiefs"), JWSAlgorithm.HS256, "staff", publicKeyAsSecret),
                "neither RSA nor ECDSA");
    }

    @Test
    void aTokenThatWasAcceptedStillExpires() throws JOSEException {
        // On a busy machine, a token may expire before its first use.
        String token = await().atMost(TIMEOUT)
                .until(
                        () -> provider.sign(claims("first", "support")
                                .expirationTime(Date.from(Instant.now().plusSeconds(2)))),
                        brief -> whoIs(brief).status() == 200);

        await().atMost(TIMEOUT).untilAsserted(() -> assertRefused(token, "expired at"));
    }

    @Test
    void forgedTokensDoNotFloodTheProvider() throws JOSEException {
        RSASSASigner forger = new RSASSASigner(new RSAKeyGenerator(2048).generate());
        provider.takeKeyFetches();

        for (int i = 0; i < 40; i++) {
            String keyId = i % 2 == 0 ? "staff" : "key-" + i;
            assertRefused(SignInProvider.sign(claims("x", "chiefs"), JWSAlgorithm.RS256, keyId, forger), "present key");
        }

        assertThat(provider.takeKeyFetches()).isLessThan(10);
    }

    @Test
    void tokensWorkWhileTheProviderIsDownAndEndWithTheirKey() throws JOSEException {
        String old = provider.sign(claims("rotated", "support"));
        provider.close();
        whoIs(old).orFail();
        Twinbook.api().get("/v1/token").orFail();

        provider = new SignInProvider();

        String fresh = provider.sign(claims("rotated", "support"));
        await().atMost(TIMEOUT).until(() -> whoIs(fresh).status() == 200);
        assertRefused(old, "present key");
        assertThat(provider.takeKeyFetches()).isPositive();
    }

    @Test
    void theCommandLineTakesAPersonsToken() throws Exception {
        Map<String, String> environment = Map.of("TWINBOOK_TOKEN", provider.sign(claims("operator", "ops")));

        Twinbook.spawn(environment, "findings", "--url=" + Twinbook.up().console())
                .succeeded();
    }

    @Test
    void signingInWorksInChromium() throws Exception {
        ConsoleTest.run(Twinbook.DIR, "node", "sign-in.js");
    }
}
