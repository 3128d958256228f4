package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.transfer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.app.Twinbook.Result;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.replication.postgres.PersistentConnection;
import dev.twinbook.replication.postgres.PostgresWitness;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** PostgreSQL as a host gives it: no superuser, and PgBouncer in front. */
@Tag("slow")
class HostedPostgresTest {
    private static final String TOKEN = "the-token-of-the-test";
    private static final String PASSWORD = "the-password-of-the-role";
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final ServerFolder FOLDER = ServerFolder.temporary("twinbook-hosted-");
    private static final Postgres POSTGRES = new Postgres(FOLDER.resolve("postgres"));
    private static final Kafka KAFKA = new Kafka(FOLDER.resolve("kafka"));

    private static PgBouncer pooler;
    private static Database superuser;

    private final int http = Ports.free();
    private final int admin = Ports.free();

    @BeforeAll
    static void start() {
        CompletableFuture<?> kafka = CompletableFuture.runAsync(KAFKA::start);
        POSTGRES.start();
        superuser = asSuperuser("twinbook");
        superuser.update("create role books login replication password '" + PASSWORD + "'");
        // A default that would not wait for a standby, and that a node cannot change behind a pooler.
        superuser.update("alter role books set synchronous_commit = local");
        pooler = new PgBouncer(new ServerFolder(FOLDER.resolve("pooler")), serverPort(), "books", PASSWORD);
        kafka.join();
    }

    @AfterAll
    static void stop() {
        pooler.close();
        KAFKA.kill();
        POSTGRES.kill();
        FOLDER.deleteAll();
    }

    @Test
    void aNodeRunsBehindThePoolerAndIsReadyOnlyWhileItCanCommit() throws Exception {
        superuser.update("create database pooled owner books");
        String config = config("url: %s, direct_url: %s, user: books"
                .formatted(url(pooler.port, "pooled"), url(serverPort(), "pooled")));
        Twinbook.run("config", "check", config, "--connect").succeeded();
        ChildProcess node = new ChildProcess(FOLDER, "node");
        node.start(LocalNode.twinbook("serve", config));
        try {
            node.awaitReady(() -> node.hasPrinted("ready"));
            awaitReady(200);
            pay(open("a", true), open("b", false));
            for (int i = 0; i < 10; i++) {
                pay(transfer("t" + i, "a", "b", 1));
            }
            eventually(() ->
                    api(http).get("/v1/status").body().at("/relay/tailing").asBoolean());
            eventually(
                    () -> Twinbook.run("report", "trial-balance", config).out().contains("0.10"));
            Twinbook.run("audit", config).succeeded();
            Twinbook.run("backup", FOLDER.resolve("backup").toString(), config).succeeded();

            assertKeepsToTheStatedConnections();
            assertThat(
                            count(
                                    "pg_locks where locktype = 'advisory' and pid in (select pid from pg_stat_activity where state = 'idle')"))
                    .isZero();
            assertNothingIsAcknowledgedWithoutAStandby();

            set("default_transaction_read_only = on");
            awaitReady(503);
            superuser.update("set default_transaction_read_only = off");
            set("default_transaction_read_only = off");
            awaitReady(200);
            assertThat(Files.readString(node.log())).doesNotContain("prepared statement", "permission denied");

            node.signal("TERM");
            await().atMost(TIMEOUT)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> api(admin).get("/ready").status() == 503);
        } finally {
            node.kill();
            set("synchronous_standby_names = ''");
        }
    }

    /** Patroni's strict mode sets this name while it has no standby, and the relay's connection matches it. */
    private void assertNothingIsAcknowledgedWithoutAStandby() {
        // A connection counts as a standby only once it has confirmed something, and the relay cannot while commits
        // hang.
        eventually(() -> count("pg_stat_replication where flush_lsn is not null") == 1);
        set("synchronous_standby_names = '*'");
        eventually(() -> count("pg_stat_replication where sync_state = 'sync'") == 1);
        eventually(() -> count("pg_stat_activity where wait_event = 'SyncRep'") > 0);
        CompletableFuture<?> payment = CompletableFuture.runAsync(() -> pay(transfer("held", "a", "b", 1)));

        awaitReady(503);
        assertThat(payment).isNotDone();
        assertThat(api(http).get("/ready").body().toString()).doesNotContain("127.0.0.1", "PostgreSQL", "local");

        set("synchronous_standby_names = ''");
        payment.join();
        awaitReady(200);
    }

    private void assertKeepsToTheStatedConnections() throws Exception {
        try (InputStream metrics = api(admin).download("/metrics").body()) {
            double pools = Pattern.compile("(?m)^twinbook_postgres_connections_limit (.*)")
                    .matcher(new String(metrics.readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .mapToDouble(found -> Double.parseDouble(found.group(1)))
                    .sum();
            int direct = 4;
            assertThat(pools).isPositive().isLessThanOrEqualTo(100 - direct);
            assertThat(count("pg_stat_activity where application_name like 'Debezium%'"))
                    .isBetween(1, direct);
            assertThat(Files.readString(Path.of("../docs/operating/postgresql.md")))
                    .contains("Allow each node 100 connections", "up to 4 direct connections");
        }
    }

    @Test
    void onlyADirectConnectionPreparesStatementsOnTheServer() {
        superuser.update("create database statements owner books");
        for (int port : List.of(pooler.port, serverPort())) {
            try (Database database = new Database(settings(port, "statements"), "test", 1, TIMEOUT)) {
                for (int i = 0; i < 10; i++) {
                    database.call(connection -> {
                        connection.setAutoCommit(false);
                        try (PreparedStatement query = connection.prepareStatement("select generate_series(1, 3)")) {
                            query.setFetchSize(1);
                            ResultSet rows = query.executeQuery();
                            for (int row = 0; row < 3; row++) {
                                assertThat(rows.next()).isTrue();
                            }
                        }
                        connection.commit();
                        return true;
                    });
                }
                assertThat(database.query("select from pg_prepared_statements", row -> true)
                                .isEmpty())
                        .isEqualTo(port == pooler.port);
            }
        }
    }

    @Test
    void aPoolForQueriesKeepsNoPlanForOtherParameters() {
        superuser.update("create database plans owner books");
        try (Database plain = new Database(settings(serverPort(), "plans"), "test", 1, TIMEOUT);
                Database direct = Database.forQueries(settings(serverPort(), "plans"), "test", 1, TIMEOUT);
                Database pooled = Database.forQueries(settings(pooler.port, "plans"), "test", 1, TIMEOUT)) {
            assertThat(keepsAPlan(plain)).isTrue();
            assertThat(keepsAPlan(direct)).isFalse();
            assertThat(keepsAPlan(pooled)).isFalse();
        }
    }

    private static boolean keepsAPlan(Database database) {
        for (long oid = 0; oid < 20; oid++) {
            database.query("select from pg_class where oid = ?", row -> true, oid);
        }
        return !database.query("select from pg_prepared_statements where generic_plans > 0", row -> true)
                .isEmpty();
    }

    @Test
    void nodesMigrateThroughThePoolerAtOnceAndLeaveNothingInItsSessions() {
        superuser.update("create database migrated owner books");
        try (Database database = new Database(settings(pooler.port, "migrated"), "test", 1, TIMEOUT);
                Database direct = new Database(settings(serverPort(), "migrated"), "test", 1, TIMEOUT)) {
            Runnable node = () -> List.of("ledger", "books").forEach(database::migrate);
            CompletableFuture<?> other = CompletableFuture.runAsync(node);
            node.run();
            other.join();
            direct.migrate("books");

            assertThat(direct.query("select from pg_indexes where indexname = 'orders_by_time'", row -> true))
                    .hasSize(1);
            assertThat(
                            count(
                                    "pg_locks join pg_database on oid = database where locktype = 'advisory' and datname = 'migrated'"))
                    .isZero();
            for (int session = 0; session < 10; session++) {
                assertThat(database.query("show search_path", row -> row.getString(1)))
                        .containsExactly("\"$user\", public");
            }
        }
    }

    @Test
    void aWitnessWorksBehindThePooler() {
        superuser.update("create database witness owner books");
        PostgresSettings settings = settings(pooler.port, "witness");
        try (Database link = new Database(settings, new PersistentConnection(settings, "test"))) {
            PostgresWitness witness = new PostgresWitness(link, "east");
            assertThat(witness.read()).isEmpty();
            witness.record(new WitnessRecord(1, 1, null));

            assertThat(witness.grant(new WitnessRecord(1, 2, "east"))).isTrue();
            assertThat(witness.read()).contains(new WitnessRecord(1, 2, "east"));
        }
    }

    @Test
    void aStatementTimesOutThroughThePooler() {
        try (Database database = new Database(settings(pooler.port, "twinbook"), "test", 1, Duration.ofSeconds(1))) {
            assertThatThrownBy(() -> database.query("select pg_sleep(60)", row -> true))
                    .hasMessageContaining("I/O error");
        }
    }

    @Test
    void aLongJobWaitsForASlowLogin() {
        PostgresSettings slow = new PostgresSettings(POSTGRES.database().uri() + "?options=-c%20post_auth_delay=3");
        try (Database database = new Database(slow, "test", 1, TIMEOUT)) {
            assertThat(database.query("select 1", row -> row.getInt(1))).containsExactly(1);
        }
    }

    @Test
    void theCheckNamesTheDirectUrlThatIsMissingOrWrong() {
        superuser.update("create database lonely owner books");
        String pooled = "user: books, url: " + url(pooler.port, "lonely");

        assertThat(refusal(pooled)).contains("set postgres.direct_url");
        assertThat(refusal(pooled + ", direct_url: " + url(serverPort(), "twinbook")))
                .contains("names another database");
        assertThat(refusal(pooled + ", direct_url: " + url(pooler.port, "lonely")))
                .contains("no pooler");
    }

    @Test
    void theGrantsThatTheCheckNamesAreEnoughAndItChangesNothing() {
        superuser.update("create role \"Bare\" login connection limit 50 password '" + PASSWORD + "'");
        superuser.update("create database bare");
        superuser.update("revoke all on database bare from public");
        String postgres = "user: Bare, url: " + url(serverPort(), "bare");
        try (Database bare = asSuperuser("bare")) {
            bare.update("revoke execute on function pg_control_system(), pg_walfile_name(pg_lsn) from public");
            bare.update("revoke usage on language plpgsql from public");
            String objects = "select (select count(*) from pg_class) + (select count(*) from pg_namespace)"
                    + " + (select count(*) from pg_publication) + (select count(*) from pg_replication_slots where database = 'bare')";
            List<Long> before = bare.query(objects, row -> row.getLong(1));

            assertThat(grantsIn(refusal(postgres)))
                    .containsExactly("GRANT CONNECT ON DATABASE bare TO \"Bare\"")
                    .allSatisfy(bare::update);
            assertThat(refusal(postgres)).contains("on Amazon RDS: GRANT rds_replication TO \"Bare\"");
            assertThat(grantsIn(refusal(postgres))).hasSize(6).allSatisfy(bare::update);

            assertThat(Twinbook.run("config", "check", config(postgres), "--connect")
                            .succeeded()
                            .err())
                    .contains("50 connections, but its nodes may open 100");
            assertThat(bare.query(objects, row -> row.getLong(1))).isEqualTo(before);

            bare.update("create schema risk; create table risk.flyway_schema_history ()");
            assertThat(grantsIn(refusal(postgres))).containsExactly("GRANT twinbook TO \"Bare\"");
        }
    }

    private static List<String> grantsIn(String refusal) {
        return Pattern.compile("run: ([^;\n]*)")
                .matcher(refusal)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private String refusal(String postgres) {
        Result result = Twinbook.run("config", "check", config(postgres), "--connect");
        assertThat(result.exitCode()).as(result.err()).isEqualTo(Failure.USAGE);
        assertThat(result.err()).doesNotContain(PASSWORD);
        return result.err();
    }

    private String config(String postgres) {
        return "--config="
                + FOLDER.write("twinbook.yaml", """
                tokens: [{name: owner, secret: %s, scopes: [admin]}]
                cities:
                  local:
                    postgres: {%s, password: %s}
                    kafka: {bootstrap: "%s", username: "%s", password: "%s"}
                    nodes: [{http: "127.0.0.1:%s", admin: "127.0.0.1:%s", state: state}]
                """.formatted(
                        TOKEN, postgres, PASSWORD, KAFKA.bootstrap(), KAFKA.username(), KAFKA.password(), http, admin));
    }

    private void pay(String... commands) {
        for (String command : commands) {
            eventually(() -> api(http)
                    .post("/v1/commands", command.getBytes(StandardCharsets.UTF_8))
                    .body()
                    .path("status")
                    .asText()
                    .equals("accepted"));
        }
    }

    private void awaitReady(int status) {
        eventually(() -> Stream.of(http, admin)
                .allMatch(port -> new HttpCalls(List.of("http://127.0.0.1:" + port), "no-such-token")
                                .get("/ready")
                                .status()
                        == status));
    }

    private static HttpCalls api(int port) {
        return new HttpCalls(List.of("http://127.0.0.1:" + port), TOKEN);
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(TIMEOUT).pollDelay(Duration.ZERO).until(condition);
    }

    private static void set(String setting) {
        superuser.update("alter system set " + setting);
        superuser.query("select pg_reload_conf()", row -> true);
    }

    private static int count(String rows) {
        return superuser.query("select from " + rows, row -> true).size();
    }

    private static Database asSuperuser(String database) {
        String uri = POSTGRES.database().uri().replaceFirst("/twinbook$", "/" + database);
        return Database.connect(new PostgresSettings(uri), "test", TIMEOUT);
    }

    private static PostgresSettings settings(int port, String database) {
        return new PostgresSettings("postgresql://books:%s@127.0.0.1:%s/%s".formatted(PASSWORD, port, database));
    }

    private static String url(int port, String database) {
        return "\"postgresql://127.0.0.1:%s/%s\"".formatted(port, database);
    }

    private static int serverPort() {
        return POSTGRES.database().port();
    }
}
