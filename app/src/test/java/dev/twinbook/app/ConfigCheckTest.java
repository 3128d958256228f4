package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.app.Twinbook.Result;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.ledger.log.PostgresRequirements;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.sandbox.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** {@code config check}, and through it the configurations that come with the Compose files and the manual. */
@Tag("slow")
class ConfigCheckTest {
    private static final Path DOCKER = Path.of("../docker");
    private static final String CITY = """
            postgres: {url: "postgresql://127.0.0.1:%1$s/books", user: books, password: hunter2}, \
            kafka: {bootstrap: "127.0.0.1:%1$s"}, redis: {sentinels: ["127.0.0.1:%1$s"]}, nodes: [{state: s}]\
            """.formatted(Ports.free());
    private static final String NO_WITNESS = """
            tokens: [{name: t, secret: long-enough-to-be-a-token, scopes: [read]}]
            node_secret: long-enough-to-be-a-secret
            sets: [{name: main, home: east, backup: west}]
            cities: {east: {%1$s}, west: {%1$s}}
            """.formatted(CITY);

    @Test
    void needsNoServerUnlessAsked() {
        String file = Twinbook.scratchFile(NO_WITNESS).toString();

        Result offline = run("config", "check", file).succeeded();
        Result online = run("config", "check", "--config", file, "--connect");

        assertThat(offline.out()).contains("Set main: home east, sync backup west");
        assertThat(offline.err()).contains("without a witness");
        assertThat(online.exitCode()).isEqualTo(Failure.UNREACHABLE);
        assertThat(online.err()).contains("PostgreSQL", "Kafka", "Redis");
        assertThat(offline.toString() + online).doesNotContain("hunter2", "long-enough");
    }

    @Test
    void reachesRunningServers() {
        Twinbook.up();

        run("config", "check", Sandbox.configIn(Twinbook.DIR).toString(), "--connect")
                .succeeded();
    }

    @Test
    void refusesAnotherZoneThanTheFirstStartStored() throws IOException {
        Twinbook.up();
        String moved = Files.readString(Sandbox.configIn(Twinbook.DIR)) + "zone: Asia/Tokyo\n";

        Result result = run("config", "check", Twinbook.scratchFile(moved).toString(), "--connect");

        assertThat(result.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(result.err()).contains("set zone: UTC");
    }

    @Test
    void knowsTheNameUnderWhichTheRelayCouldPassForAStandby() {
        try (Database database = Runbook.database(Twinbook.up(), "local")) {
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(database.query(
                                    "select distinct application_name from pg_stat_replication",
                                    row -> row.getString(1)))
                            .containsExactly(PostgresRequirements.RELAY_NAME));
        }
    }

    @Test
    void refusesWhatServeWouldRefuse() {
        Map.of(
                        NO_WITNESS.replace("backup: west", "backup: north"),
                        "sets[0].backup",
                        NO_WITNESS.replace("{state: s}", "{state: s, http: \"0.0.0.0:7400\"}"),
                        "needs tls",
                        NO_WITNESS + "tls: {certificate: absent.pem, key: absent.key}",
                        "absent.")
                .forEach((config, named) -> {
                    Result result =
                            run("config", "check", Twinbook.scratchFile(config).toString());

                    assertThat(result.exitCode()).isEqualTo(Failure.USAGE);
                    assertThat(result.err()).contains(named);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"one-city", "two-cities"})
    void composeGivesItsNodesAllThatTheyNeed(String folder) throws Exception {
        Path config = DOCKER.resolve(folder).resolve("twinbook.yaml");
        Map<String, String> environment = new HashMap<>();
        yaml(DOCKER.resolve("services.yaml"))
                .at("/services/node/environment")
                .fieldNames()
                .forEachRemaining(name -> environment.put(name, "a-made-up-" + name));
        environment.put("TWINBOOK_CONFIG", config.toString());

        Twinbook.spawn(environment, "config", "check").succeeded();

        JsonNode services = yaml(config.resolveSibling("compose.yaml")).get("services");
        String scraped = Files.readString(config.resolveSibling("nodes.yaml"));
        withMadeUpSecrets(Files.readString(config)).cities().values().forEach(city -> {
            assertThat(kindOf(services, URI.create(city.postgres().url()).getHost()))
                    .isEqualTo("postgres");
            assertThat(city.kafka().brokers())
                    .allMatch(at -> kindOf(services, at.host()).equals("kafka"));
            assertThat(city.redis().sentinels())
                    .allMatch(at -> kindOf(services, at.host()).equals("redis"));
            assertThat(city.nodes())
                    .allMatch(node -> kindOf(services, node.http().host()).equals("node"));
            assertThat(city.nodes())
                    .allMatch(node -> scraped.contains(node.admin().toString()));
        });
    }

    @Test
    void theManualsFourCentresAreAValidDeployment() throws IOException {
        String page = Files.readString(Path.of("../docs/operating/two-cities.md"));

        Deployment deployment = withMadeUpSecrets(page.replaceFirst("(?s).*?```yaml\n(.*?)```.*", "$1"));

        assertThat(deployment.sets()).hasSize(2).allMatch(set -> set.backup() != null);
        assertThat(deployment.cities().values()).allMatch(city -> city.nodes().size() == 2);
    }

    private static Deployment withMadeUpSecrets(String config) {
        return ConfigFile.read(Twinbook.scratchFile(config.replaceAll("\\$\\{(\\w+)}", "a-made-up-$1")));
    }

    private static String kindOf(JsonNode services, String name) {
        return services.path(name).at("/extends/service").asText();
    }

    private static JsonNode yaml(Path file) throws IOException {
        return new ObjectMapper().valueToTree(new Yaml().load(Files.readString(file)));
    }
}
