package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.transfer;
import static dev.twinbook.app.TwoCities.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two cities by {@code serve}, with TLS on every connection. Only the east has a Kafka and a Redis. */
@Tag("slow")
class TlsDeploymentTest {
    private static final String TOKEN = "the-token-of-the-test";
    private static final String FILES = "{certificate: own.pem, key: own.key, ca: ca.pem}";

    private static SecuredServers servers;
    private static String yaml;
    private static Path config;
    private static Deployment deployment;

    @BeforeAll
    static void start() throws Exception {
        servers = new SecuredServers();
        servers.start();
        yaml = """
                tokens: [{name: owner, secret: %s, scopes: [admin]}]
                node_secret: the-secret-of-the-nodes
                tls: FILES
                access: {http: [127.0.0.1], admin: [127.0.0.1, 192.0.2.0/24], lane: [127.0.0.1], trusted_proxies: [127.0.0.1]}
                witness: {url: "POSTGRES/witness", user: witness, password: PASSWORD, tls: FILES}
                sets: [{name: east, home: east, backup: west}]
                cities:
                %s%s""".formatted(
                        TOKEN,
                        city("east", servers.kafka.bootstrap(), servers.sentinelPort),
                        city("west", "127.0.0.1:" + Ports.free(), Ports.free()))
                .replace("FILES", FILES)
                .replace(
                        "POSTGRES",
                        "postgresql://127.0.0.1:" + servers.postgres.database().port())
                .replace("PASSWORD", SecuredServers.PASSWORD);
        config = servers.folder.write("twinbook.yaml", yaml);
        deployment = ConfigFile.read(config);
        // A node that has run before starts without Kafka and Redis.
        new ServerFolder(servers.folder.resolve("west")).write("has-run", "");
        Stream.of("east", "west")
                .map(TlsDeploymentTest::serve)
                .toList()
                .forEach(node -> node.awaitReady(() -> node.hasPrinted("ready https://")));
    }

    private static String city(String name, String kafka, int sentinel) {
        return """
                  %1$s:
                    postgres: {url: "POSTGRES/%1$s", user: books, password: PASSWORD, tls: FILES}
                    kafka: {bootstrap: "%2$s", username: books, password: PASSWORD, tls: FILES, properties: {sasl.mechanism: SCRAM-SHA-512}}
                    redis: {sentinels: ["127.0.0.1:%3$s"], username: books, password: PASSWORD, sentinel_password: PASSWORD-of-sentinels, tls: FILES}
                    nodes: [{http: "127.0.0.1:%4$s", admin: "127.0.0.1:%5$s", lane: "127.0.0.1:%6$s", state: %1$s}]
                """.formatted(name, kafka, sentinel, Ports.free(), Ports.free(), Ports.free());
    }

    private static ChildProcess serve(String city) {
        ChildProcess node = servers.child(city);
        node.start(LocalNode.twinbook("serve", "--config=" + config, "--city=" + city));
        return node;
    }

    @AfterAll
    static void stop() {
        try (SecuredServers running = servers) {
            for (String log : List.of("east.log", "west.log")) {
                assertThat(running.folder.read(log).orElseThrow())
                        .doesNotContain(SecuredServers.PASSWORD, TOKEN, "PRIVATE KEY", "permission denied");
            }
        }
    }

    @Test
    void aPaymentCrossesCitiesAndReachesEveryStore() {
        Path commands =
                Twinbook.scratchFile(String.join("\n", open("a", true), open("b", false), transfer("t", "a", "b", 5)));

        in("west", "submit", commands.toString()).succeeded();

        eventually(() -> in("west", "status", "--json").out().contains("\"paired\""));
        eventually(() -> in("east", "report", "trial-balance").out().contains("0.05"));
        try (CacheServer cache = new CacheServer(east().redis().settings())) {
            eventually(() -> cache.read("east", List.of())
                    .checkpoint()
                    .filter(checkpoint -> checkpoint.seq() >= 3)
                    .isPresent());
        }
        // The relay would also fill Kafka from the table alone, so see that Debezium got in.
        try (Database sql = new Database(east().postgres().settings(), "test", 1, Duration.ofSeconds(30))) {
            eventually(() -> sql.queryOne(
                            "select from pg_stat_replication join pg_stat_ssl using (pid) where ssl", row -> true)
                    .isPresent());
        }
        in("east", "rebuild").succeeded();
        in("east", "audit").succeeded();
        in("east", "backup", servers.folder.resolve("backup").toString()).succeeded();
    }

    @Test
    void aTokenIsValidInTheOtherCityUntilItIsRevoked() {
        String secret = await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> in("west", "tokens", "create", "t" + UUID.randomUUID(), "--scopes=read", "--json"),
                        result -> result.exitCode() == 0)
                .each("secret")
                .get(0);
        HttpCalls api = new HttpCalls(List.of(deployment.url(node().http())), secret);
        eventually(() -> api.get("/v1/token").status() == 200);

        in("west", "tokens", "revoke", api.get("/v1/token").body().path("name").asText())
                .succeeded();

        eventually(() -> api.get("/v1/token").status() == 401);
    }

    @Test
    void eachPortHasItsOwnAllowlist() throws Exception {
        assertThat(healthFor("192.0.2.7", node().admin())).isEqualTo(200);
        assertThat(healthFor("192.0.2.7", node().http())).isEqualTo(403);
        assertThat(healthFor("192.0.2.7, 192.0.3.7", node().admin())).isEqualTo(403);
    }

    @Test
    void clientsRefuseACertificateOfAnotherAuthorityOrHost() {
        assertThat(in("east", "status", "--ca=" + servers.folder.resolve("stranger.pem"))
                        .exitCode())
                .isEqualTo(Failure.UNREACHABLE);
        for (String changed :
                List.of(yaml.replace("ca: ca.pem", "ca: stranger.pem"), yaml.replace("127.0.0.1:", "localhost:"))) {
            CityConfig city = ConfigFile.read(servers.folder.write("changed.yaml", changed))
                    .city("east");
            try (CacheServer cache = new CacheServer(city.redis().settings());
                    Admin kafka =
                            Admin.create(Map.<String, Object>copyOf(city.kafka().clientProperties()))) {
                PostgresSettings postgres = city.postgres().settings();
                assertThatThrownBy(() -> DriverManager.getConnection(postgres.jdbcUrl(), postgres.credentials()))
                        .hasMessageMatching("(?s).*(PKIX|could not be verified).*");
                assertThatThrownBy(() -> kafka.listTopics().names().get()).hasMessageContaining("SSL handshake failed");
                await().atMost(Duration.ofMinutes(2))
                        .pollDelay(Duration.ZERO)
                        .untilAsserted(() -> assertThatThrownBy(cache::replicas)
                                .hasMessageMatching("(?s).*(PKIX|No name matching).*"));
            }
        }
    }

    private static int healthFor(String client, Address port) throws IOException {
        var https = (HttpsURLConnection)
                URI.create(deployment.url(port) + "/health").toURL().openConnection(Proxy.NO_PROXY);
        https.setSSLSocketFactory(deployment.tls().sockets());
        https.setRequestProperty("X-Forwarded-For", client);
        return https.getResponseCode();
    }

    private static CityConfig east() {
        return deployment.city("east");
    }

    private static NodeConfig node() {
        return east().nodes().get(0);
    }

    private static Twinbook.Result in(String city, String... arguments) {
        return Twinbook.run(Stream.concat(Stream.of(arguments), Stream.of("--config=" + config, "--city=" + city))
                .toArray(String[]::new));
    }
}
