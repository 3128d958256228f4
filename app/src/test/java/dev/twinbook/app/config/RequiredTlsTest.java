package dev.twinbook.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.app.Failure;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.sandbox.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reading a file connects to nothing, and resolves no name. */
class RequiredTlsTest {
    private static final String ON_LOOPBACK = """
            tokens: [{name: t, secret: long-enough-to-be-a-token, scopes: [read]}]
            witness: {url: "postgresql://127.0.0.1:1/witness", user: u}
            channels: {card: {lines: ["http://127.0.0.1:2"], secret: the-secret-of-a-channel}}
            registry: {url: "http://127.0.0.1:3", username: u, password: p}
            cities:
              east:
                postgres: {url: "postgresql://127.0.0.1:4/books", user: u}
                routes: {witness: "postgresql://127.0.0.1:5/witness"}
                kafka: {bootstrap: "127.0.0.1:6"}
                redis: {sentinels: ["127.0.0.1:7"]}
                nodes: [{state: state}]
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1:1 | db.example.com:1                      | witness
            127.0.0.1:2 | bank.example.com                      | channels.card.lines
            127.0.0.1:2 | 127.0.0.1.example.com                 | channels.card.lines
            127.0.0.1:3 | registry.example.com                  | registry.url
            127.0.0.1:4 | 127.0.0.1:4,standby.example.com:4     | cities.east.postgres
            127.0.0.1:4 | 192.0.2.1:4                           | cities.east.postgres
            127.0.0.1:4 | 127.0.0.1:4,db.example.com:4          | cities.east.postgres
            :4/books    | :4/books?host=db.example.com          | cities.east.postgres
            127.0.0.1:4/books | db.example.com/books?sslmode=prefer | cities.east.postgres
            127.0.0.1:4/books | db.example.com/books?ssl=true&sslmode=disable | cities.east.postgres
            127.0.0.1:5 | [2001:db8::1]:5                       | cities.east.routes.witness
            127.0.0.1:6 | 127.0.0.1:6,kafka.example.com:6       | cities.east.kafka
            127.0.0.1:6" | 192.0.2.1:6", properties: {security.protocol: SASL_PLAINTEXT} | cities.east.kafka
            127.0.0.1:7 | redis.example.com:7                   | cities.east.redis
            """)
    void refusesAServerBeyondLoopbackUnlessWaived(String near, String far, String key) throws IOException {
        String config = ON_LOOPBACK.replace(near, far);

        assertThatThrownBy(() -> read(config))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(": " + key + " is beyond loopback without TLS", "access.without_tls: true");
        assertThat(read(config + "access: {without_tls: true}").cities()).containsKey("east");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1          | localhost
            127.0.0.1          | [::1]
            127.0.0.1          | 127.8.0.1
            http://127.0.0.1   | https://service.example.com
            127.0.0.1:3", username: u, password: p | registry.example.com"
            127.0.0.1:4/books" | db.example.com/books", tls: {}
            127.0.0.1:4/books  | db.example.com/books?sslmode=verify-full
            127.0.0.1:4/books  | db.example.com/books?sslmode=require
            127.0.0.1:6"       | kafka.example.com:6", tls: {}
            127.0.0.1:6"       | kafka.example.com:6", properties: {security.protocol: SASL_SSL}
            127.0.0.1:7"]      | redis.example.com:7"], tls: {}
            """)
    void takesLoopbackAndTls(String near, String other) throws IOException {
        assertThat(ON_LOOPBACK).contains(near);
        assertThat(read(ON_LOOPBACK.replace(near, other)).cities()).containsKey("east");
    }

    @Test
    void refusesABrokerThatALoopbackBootstrapAdvertises() throws IOException {
        List<String> cluster = List.of("localhost", "kafka-2.example.com");
        assertThat(RequiredTls.brokerProblem(read(ON_LOOPBACK), "east", () -> cluster))
                .get()
                .asString()
                .contains("cities.east.kafka", "kafka-2.example.com", "access.without_tls: true");
        assertThat(RequiredTls.brokerProblem(read(ON_LOOPBACK), "east", () -> List.of("localhost")))
                .isEmpty();
        for (String safe :
                List.of(ON_LOOPBACK + "access: {without_tls: true}", ON_LOOPBACK.replace(":6\"", ":6\", tls: {}"))) {
            assertThat(RequiredTls.brokerProblem(read(safe), "east", () -> cluster))
                    .isEmpty();
        }
    }

    @Test
    void limitsTheServersThatSentinelsName() throws IOException {
        assertThat(read(ON_LOOPBACK).redis("east").allowedHosts())
                .accepts("127.0.0.1", "::1")
                .rejects("192.0.2.1");
        assertThat(read(ON_LOOPBACK + "access: {without_tls: true}")
                        .redis("east")
                        .allowedHosts())
                .accepts("192.0.2.1");

        RedisSettings redis = new RedisSettings(List.of("127.0.0.1:" + Ports.free()), "twinbook", "p");
        try (CacheServer server = new CacheServer(redis.limitedTo(host -> false))) {
            assertThatThrownBy(() -> server.drop("key"))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("set redis.tls");
        }
    }

    private Deployment read(String yaml) throws IOException {
        return ConfigFile.read(Files.writeString(folder.resolve("twinbook.yaml"), yaml));
    }
}
