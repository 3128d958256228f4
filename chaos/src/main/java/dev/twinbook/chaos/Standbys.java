package dev.twinbook.chaos;

import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives a city's PostgreSQL a synchronous standby. Close this after the sandbox, whose last commits wait for it. */
final class Standbys implements AutoCloseable {
    private static final String SETTINGS = """
            cluster_name = 'standby'
            wal_retrieve_retry_interval = '200ms'
            """;

    private final Map<String, Postgres> servers = new HashMap<>();

    void attach(TwoCitySetup trial, String city) throws IOException, InterruptedException {
        ServerFolder folder = new ServerFolder(Files.createTempDirectory(trial.product().folder, "standby-" + city));
        Postgres standby = DatabaseCopies.standby(trial, city, folder, "--create-slot", "--slot=standby");
        Files.writeString(
                folder.resolve(DatabaseCopies.DATA).resolve("postgresql.auto.conf"),
                SETTINGS,
                StandardOpenOption.APPEND);
        servers.put(city, standby);
        standby.start();
        try (Connection primary = trial.product().sql(city);
                Statement statement = primary.createStatement()) {
            statement.execute("alter system set synchronous_standby_names = 'standby'");
            statement.execute("select pg_reload_conf()");
            trial.await(
                    "the standby of " + city + " is synchronous",
                    () -> BenchSandbox.number(
                                    primary, "select count(*) from pg_stat_replication where sync_state = 'sync'")
                            == 1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    List<Long> pids(String city) {
        return Objects.requireNonNull(servers.get(city)).pids();
    }

    @Override
    public void close() {
        servers.values().forEach(Postgres::close);
    }
}
