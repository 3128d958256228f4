package dev.twinbook.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.app.Failure;
import dev.twinbook.gateway.access.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFileTest {
    private static final String TOKEN = "a-token-of-$1-enough-length";
    private static final String GOOD = """
            zone: Asia/Shanghai
            assets: {POINTS: 0}
            tokens:
              - name: shop
                secret: ${SHOP_TOKEN}
                scopes: [read, Write]
            cities:
              east:
                postgres:
                  url: postgres://db:5432/books
                  user: books
                  password: 007
                kafka: {bootstrap: "k1:9092,k2:9092", username: books, password: 'hunter"2$${X}'}
                redis:
                  sentinels: ["[::1]:26379"]
                nodes:
                  - state: state
            access: {without_tls: true}
            """;

    @TempDir
    Path folder;

    @Test
    void readsValuesAsWrittenAndFillsInDefaults() throws IOException {
        Deployment deployment = read(GOOD);

        CityConfig city = deployment.city("east");
        assertThat(deployment.zone()).isEqualTo(ZoneId.of("Asia/Shanghai"));
        assertThat(deployment.assets()).isEqualTo(Map.of("POINTS", 0));
        assertThat(deployment.tokens().get(0).secret().value()).isEqualTo(TOKEN);
        assertThat(deployment.sets()).containsExactly(new SetConfig("east", "east", null, false));
        assertThat(deployment.kafkaIdentity().scopes()).containsExactlyInAnyOrder(Scope.READ, Scope.WRITE);
        assertThat(city.postgres())
                .isEqualTo(new PostgresConfig("postgresql://db:5432/books", null, "books", new Secret("007"), null));
        assertThat(city.kafka().clientProperties().get("sasl.jaas.config")).endsWith("password=\"hunter\\\"2${X}\";");
        assertThat(city.redis().sentinels()).isEqualTo(List.of(new Address("::1", 26379)));
        assertThat(city.nodes().get(0).state()).isEqualTo(folder.resolve("state"));
        assertThat(deployment.toString()).doesNotContain(TOKEN, "hunter", "007]");
    }

    @Test
    void readsAFileSavedOnWindows() throws IOException {
        assertThat(read("\uFEFF" + GOOD.replace("\n", "\r\n"))).isEqualTo(read(GOOD));
    }

    @Test
    void aTokenHasItsOwnNamesUnlessItSharesThem() throws IOException {
        String limited = GOOD.replace("[read, Write]", "[write]\n    prefixes: [shop.]");
        assertThat(read(limited).tokens().get(0).identity().ownNames().includes("1001"))
                .isFalse();
        assertThatThrownBy(() -> read(limited.replace("[shop.]", "[shop]")))
                .hasMessageContaining("tokens[0].prefixes must each end in");

        String shared = limited.replace("[shop.]", "[shop]\n    shared_names: true");
        assertThat(read(shared).tokens().get(0).identity().ownNames().includes("1001"))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres:             | postgress:               | cities.east.postgress is not a known key
            user: books           | ''                       | cities.east.postgres.user is missing
            user: books           | user:                    | line 11: cities.east.postgres.user is empty
            Asia/Shanghai         | Mars/Olympus             | line 1: zone must be a time zone
            POINTS: 0             | POINTS: 1.5              | assets.POINTS must be a whole number
            POINTS: 0             | POINTS: 19               | assets.POINTS must be a scale
            POINTS: 0             | POINTS: 0, POINTS: 1     | assets.POINTS is given twice
            POINTS: 0             | USD: 3                   | assets.USD is an ISO 4217 currency
            Write                 | root                     | tokens[0].scopes[1] must be one of [read, operate, finance, write, admin]
            [read, Write]         | read                     | tokens[0].scopes must be a list
            zone: Asia/Shanghai   | kafka_identity: {prefixes: [shop]} | kafka_identity.prefixes must each end in
            SHOP_TOKEN            | UNSET                    | tokens[0].secret needs the environment variable UNSET
            ${SHOP_TOKEN}         | hunter                   | tokens[0].secret must be at least 16
            //db                  | //books:hunter@db        | cities.east.postgres.url must hold no login
            k2:9092               | k2                       | cities.east.kafka.bootstrap must be host:port
            26379                 | 99999                    | cities.east.redis.sentinels[0] must be host:port
            zone: Asia/Shanghai   | sets: [{name: a, home: west}] | sets[0].home must be one of the cities [east]
            zone: Asia/Shanghai   | registry: {url: "https://#"} | registry.url must start with
            zone: Asia/Shanghai   | protection: {slow_route: P99999999999999D} | protection.slow_route must be an ISO
            password: 007         | password: [hunter        | bad YAML
            password: 007         | password: *hunter        | line 12: bad YAML
            """)
    void namesTheBadKeyAndShowsNoSecret(String good, String bad, String message) {
        assertThatThrownBy(() -> read(GOOD.replaceFirst(Pattern.quote(good), Matcher.quoteReplacement(bad))))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.exitCode()).isEqualTo(Failure.USAGE))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter");
    }

    private Deployment read(String yaml) throws IOException {
        return ConfigFile.read(Files.writeString(folder.resolve("twinbook.yaml"), yaml), Map.of("SHOP_TOKEN", TOKEN));
    }
}
