package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.Twinbook.Result;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.TestServers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code serve} and {@code config check --connect} both refuse. No Kafka or Redis runs, so no node starts. */
@Tag("slow")
class StartRefusalsTest {
    private static final String HEAD = """
            tokens: [{name: t, secret: long-enough-to-be-a-token, scopes: [read]}]
            node_secret: long-enough-to-be-a-secret
            """;
    private static final String BACKUP = "src/test/stored-backup";
    private static final String STORED_SETS =
            "sets: [{name: north, home: north, backup: south}, {name: south, home: south, backup: north}]\n";

    private final String closed = "127.0.0.1:" + Ports.free();

    @Test
    void aServerWithUnsafeSettings(@TempDir Path folder) throws IOException {
        Postgres postgres = Postgres.untuned(folder);
        try {
            postgres.start();
            String north = city("north", postgres.database());
            postgres.stop();
            Files.writeString(
                    folder.resolve("data/postgresql.auto.conf"),
                    "synchronous_standby_names = '*'\nsynchronous_commit = off\n",
                    StandardOpenOption.APPEND);
            postgres.start();

            assertRefused(
                    "cities: {" + north + "}",
                    "synchronous_standby_names = '*'",
                    "set max_slot_wal_keep_size",
                    "set wal_level = logical",
                    "set synchronous_commit = on");
        } finally {
            postgres.kill();
        }
    }

    @Test
    void aDatabaseThatIsNotUtf8() {
        var utf8 = TestServers.freshDatabase();
        String name = utf8.name() + "_latin";
        try (Database database = Database.connect(new PostgresSettings(utf8.uri()), "test", Duration.ofMinutes(1))) {
            database.update("create database " + name + " encoding 'LATIN1' template template0");
        }
        String config = "cities: {" + city("north", utf8).replace("/" + utf8.name(), "/" + name) + "}";

        assertRefused(config, "the encoding LATIN1", "--encoding UTF8");
        assertThat(run("restore", BACKUP, "--config", file(config)).err()).contains("the encoding LATIN1");
    }

    @Test
    void aSetThatNamesNoBackupAmongTwoCities() {
        String cities = twoCities(TestServers.freshDatabase(), TestServers.freshDatabase());

        assertRefused(cities, "the Set north has no backup city", "the Set south", "backup: none");
        assertRefused("sets: [{name: main, home: north}]\n" + cities, "the Set main has no backup city");
        assertThat(run("config", "check", file(cities)).exitCode()).isEqualTo(Failure.USAGE);
        assertRefused("sets: [{name: main, home: north, backup: none, async: true}]\n" + cities, "sets[0].backup");

        String meant = "sets: [{name: main, home: north, backup: none}]\n" + cities;
        assertThat(run("config", "check", file(meant)).succeeded().out()).contains("Set main: home north, no backup");
        assertOnlyKafkaAndRedisAreMissing(meant);
    }

    @Test
    void aConfigurationThatContradictsRestoredBooks() {
        var south = TestServers.freshDatabase();
        String cities = twoCities(TestServers.freshDatabase(), south);
        String moved = "zone: Asia/Shanghai\n" + STORED_SETS + cities;

        Result refused = run("restore", BACKUP, "--config", file(moved));
        assertThat(refused.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(refused.err()).contains("set zone: UTC");
        run("restore", BACKUP, "--config", file(STORED_SETS + cities)).succeeded();

        assertRefused(moved, "set zone: UTC");
        assertOnlyKafkaAndRedisAreMissing("assets: {POINTS: 0}\n" + STORED_SETS + cities);

        String northIsEmpty = twoCities(TestServers.freshDatabase(), south);
        assertRefused("zone: Asia/Shanghai\n" + STORED_SETS + northIsEmpty, "set zone: UTC");
        assertRefused("sets: [{name: south, home: south, backup: north}]\n" + northIsEmpty, "first Set is north");
        assertOnlyKafkaAndRedisAreMissing(STORED_SETS + northIsEmpty);
    }

    @Test
    void aNewCityWithABrokerDown() throws IOException {
        try (ServerSocket broker = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            String north = city("north", TestServers.freshDatabase())
                    .replace("bootstrap: \"", "bootstrap: \"127.0.0.1:" + broker.getLocalPort() + ",");

            assertThat(both("cities: {" + north + "}"))
                    .allSatisfy(result -> assertThat(result.err()).contains("[" + closed + "]", "too few copies"));
        }
    }

    private static void assertRefused(String config, String... words) {
        assertThat(both(config)).allSatisfy(result -> {
            assertThat(result.err()).contains(words);
            assertThat(result.exitCode()).isEqualTo(Failure.USAGE);
        });
    }

    private static void assertOnlyKafkaAndRedisAreMissing(String config) {
        assertThat(both(config)).allSatisfy(result -> {
            assertThat(result.err().lines())
                    .isNotEmpty()
                    .allMatch(line -> line.matches(".*cannot reach (Kafka|Redis).*"));
            assertThat(result.exitCode()).isEqualTo(Failure.UNREACHABLE);
        });
    }

    private static List<Result> both(String config) {
        String file = file(config);
        return List.of(run("serve", "--config", file, "--city", "north"), run("config", "check", file, "--connect"));
    }

    private static String file(String config) {
        return Twinbook.scratchFile(HEAD + config).toString();
    }

    private String twoCities(dev.twinbook.sandbox.DatabaseAddress north, dev.twinbook.sandbox.DatabaseAddress south) {
        return "cities: {" + city("north", north) + ", " + city("south", south) + "}";
    }

    private String city(String name, dev.twinbook.sandbox.DatabaseAddress database) {
        return """
                %s: {postgres: {url: "%s", user: %s, password: "%s"}, kafka: {bootstrap: "%5$s"}, \
                redis: {sentinels: ["%5$s"]}, nodes: [{state: never-made}]}\
                """.formatted(name, database.jdbcUrl(), database.user(), database.password(), closed);
    }
}
