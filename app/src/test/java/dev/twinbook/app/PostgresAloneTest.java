package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.node.Node;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.job.Parallel;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.sandbox.Server;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cities that leave out Kafka and Redis, and add them later. The nodes run in this JVM. */
@Tag("slow")
class PostgresAloneTest {
    private static final String TOKEN = "long-enough-to-be-a-token";
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @TempDir
    private Path folder;

    private final int port = Ports.free();
    private final HttpCalls api = new HttpCalls(List.of("http://127.0.0.1:" + port), TOKEN);
    private int payments;

    @Test
    void serversComeAndGoWithNothingLost() throws Exception {
        // The shared servers may hold other books, under the same topics and keys.
        try (Kafka broker = new Kafka(folder.resolve("kafka"), Ports.ANY);
                Redis cache = new Redis(folder.resolve("redis"))) {
            Parallel.each("server", List.of(broker, cache), Server::start);
            addAndRemove(TestServers.freshDatabase(), broker, cache);
        }
    }

    private void addAndRemove(DatabaseAddress database, Kafka broker, Redis cache) throws IOException {
        String kafka = "kafka: {bootstrap: '%s', username: %s, password: '%s'},"
                .formatted(broker.bootstrap(), broker.username(), broker.password());
        String redis =
                "redis: {sentinels: %s, password: '%s'},".formatted(Json.write(cache.sentinels()), cache.password());

        payAndAudit(config(database, ""), "sql");
        payAndAudit(config(database, redis), "sql", "redis");
        payAndAudit(config(database, kafka), "sql", "topic");
        try (Database sql = Database.connect(new PostgresSettings(database.uri()), "test", TIMEOUT)) {
            // As a node that was killed leaves it.
            sql.query(
                    "select pg_create_logical_replication_slot('twinbook_' || oid, 'pgoutput') from pg_database where datname = current_database()",
                    row -> true);
            Node node = start(config(database, ""), "east");
            try (node) {
                pay();
                await().atMost(TIMEOUT)
                        .until(() -> sql.query(
                                        "select from pg_replication_slots where database = current_database()",
                                        row -> true)
                                .isEmpty());
            }
        }
        payAndAudit(config(database, kafka + redis), "sql", "redis", "topic");
    }

    @Test
    void twoCitiesRunOnPostgresWithItsOwnSettings() throws Exception {
        try (Postgres east = Postgres.untuned(folder.resolve("east"));
                Postgres west = Postgres.untuned(folder.resolve("west"))) {
            Parallel.each("postgres", List.of(east, west), Postgres::start);
            int westPort = Ports.free();
            Path config =
                    write("""
node_secret: long-enough-to-be-a-secret
sets: [{name: east, home: east, backup: west}]
cities: {east: {%s}, west: {%s}}
""".formatted(city(east.database(), "east", port), city(west.database(), "west", westPort)));
            Twinbook.run("config", "check", config.toString(), "--connect").succeeded();
            List<Node> nodes = new CopyOnWriteArrayList<>();
            try {
                Parallel.each("node", List.of("east", "west"), city -> nodes.add(start(config, city)));
                Twinbook.run("submit", commands().toString(), "--config=" + config)
                        .succeeded();
                await().atMost(TIMEOUT).until(() -> storedSeq(west.database()) == 3);
                Twinbook.run("audit", "--config=" + config).succeeded();
            } finally {
                Parallel.each("node", nodes, Node::close);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
risk: {rules: [{name: crowd, kind: many_payers, window: PT1H, count: 2}]} | risk.rules need Kafka; add cities.east.kafka
kafka_identity: {name: shop} | kafka_identity is for the Kafka intake
""")
    void whatNeedsKafkaIsRefusedByName(String key, String refusal) throws IOException {
        Path config = write(
                key
                        + "\ncities: {east: {postgres: {url: 'postgresql://127.0.0.1/books', user: u, password: p}, nodes: [{state: s}]}}");

        Twinbook.Result result = Twinbook.run("config", "check", config.toString());

        assertThat(result.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(result.err()).contains(refusal);
    }

    /** Each copy must come to hold every event, also those from while its server was left out. */
    private void payAndAudit(Path config, String... copies) {
        Node node = start(config, "east");
        try (node) {
            pay();
            await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(300)).untilAsserted(() -> {
                List<JsonNode> stood =
                        Twinbook.run("audit", "--json", "--config=" + config).succeeded().lines().stream()
                                .flatMap(line -> line.findParents("copy").stream())
                                .toList();
                for (String copy : copies) {
                    assertThat(stood)
                            .anyMatch(each -> each.path("copy")
                                            .asText()
                                            .toLowerCase(Locale.ROOT)
                                            .contains(copy)
                                    && each.path("seq").asInt() == 2 + payments);
                }
                assertThat(api.get("/v1/accounts/bob?read=cached")
                                .orFail()
                                .path("balance")
                                .asInt())
                        .isEqualTo(payments);
            });
        }
    }

    private void pay() {
        Twinbook.run("submit", commands().toString(), "--config=" + folder.resolve("twinbook.yaml"))
                .succeeded();
    }

    private Path commands() {
        return Twinbook.scratchFile(String.join(
                "\n",
                Twinbook.open("alice", true),
                Twinbook.open("bob", false),
                Twinbook.transfer("t" + ++payments, "alice", "bob", 1)));
    }

    private static long storedSeq(DatabaseAddress address) {
        try (Database sql = Database.connect(new PostgresSettings(address.uri()), "test", TIMEOUT)) {
            return sql.queryOne("select seq from books.positions", row -> row.getLong(1))
                    .orElse(0L);
        }
    }

    private static Node start(Path config, String city) {
        Deployment deployment = ConfigFile.read(config);
        return Node.start(deployment, city, deployment.city(city).nodes().get(0));
    }

    private Path config(DatabaseAddress database, String servers) throws IOException {
        return write("cities: {east: {" + servers + city(database, "east", port) + "}}");
    }

    private static String city(DatabaseAddress database, String name, int http) {
        return "postgres: {url: 'postgresql://%s:%s/%s', user: %s, password: '%s'}, nodes: [{state: %s-state, http: '127.0.0.1:%s', admin: '127.0.0.1:%s'}]"
                .formatted(
                        database.host(),
                        database.port(),
                        database.name(),
                        database.user(),
                        database.password(),
                        name,
                        http,
                        Ports.free());
    }

    private Path write(String keys) throws IOException {
        return Files.writeString(
                folder.resolve("twinbook.yaml"),
                "tokens: [{name: t, secret: " + TOKEN + ", scopes: [read, write, admin]}]\n" + keys);
    }
}
