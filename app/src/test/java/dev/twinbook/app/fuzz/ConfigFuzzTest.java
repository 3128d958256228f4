package dev.twinbook.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.ConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ConfigFuzzTest {
    private static final String SOUND = """
            zone: Asia/Shanghai
            assets: {POINTS: 0}
            node_secret: "the-secret-of-all-nodes"
            tokens:
              - {name: shop, secret: a-token-of-enough-length, scopes: [read, write], prefixes: [shop.]}
            channels:
              card: {lines: ["https://a.example/x"], secret: the-secret-of-a-channel, timeout: PT10S}
            registry: {url: "https://registry.example", username: u, password: p}
            notifications: {allowed_networks: [10.20.0.0/16, "fd00:20::/64"]}
            protection: {each_token: {rate: 10, burst: 20}, longest_wait: PT0.5S, slow_route: PT1S, stuck_after: PT5S}
            risk:
              rules: [{name: near, kind: just_under, window: P1D, count: 3, amount: 1000, currency: USD}]
            witness: &database {url: "postgresql://db:5432/books?sslmode=require", user: books, password: p}
            sets:
              - {name: east, home: east, backup: west, async: true}
            cities:
              east:
                postgres: *database
                routes: {west: "postgresql://tunnel:5432/books?ssl=true"}
                kafka: {bootstrap: "k1:9092,k2:9092", username: books, password: p, properties: {a.b: c}, tls: {}}
                redis: &redis
                  sentinels: ["[::1]:26379"]
                nodes:
                  - {name: one, http: 127.0.0.1:7400, admin: 127.0.0.1:7401, state: state}
              west: {postgres: *database, kafka: {bootstrap: "localhost:1"}, redis: *redis, nodes: [{state: state}]}
            """;

    @Test
    void configuration(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("twinbook.yaml");
        Fuzzer.run(1_500, List.of(SOUND.getBytes(UTF_8)), input -> {
            try {
                ConfigFile.read(Files.write(file, input));
                return true;
            } catch (Failure refusal) {
                assertThat(refusal.exitCode()).isEqualTo(Failure.USAGE);
                assertThat(refusal.getMessage()).contains(file.toString());
                return false;
            }
        });
    }
}
