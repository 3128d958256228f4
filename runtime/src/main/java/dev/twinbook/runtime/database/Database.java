package dev.twinbook.runtime.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.WorkerThread;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;
import org.jspecify.annotations.Nullable;

/** Connections to one PostgreSQL. Any failure of a call is an {@link UnavailableException}. */
public final class Database implements AutoCloseable {
    /** Work on one connection, which is in autocommit unless the work changes that. */
    public interface SqlWork<T> {
        T on(Connection connection) throws SQLException;
    }

    /** Reads the row that a result stands on. */
    public interface RowMapper<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Where work gets its connection. */
    public interface Connections extends AutoCloseable {
        <T> T lend(SqlWork<T> work) throws SQLException;

        @Override
        void close();
    }

    private record Pool(HikariDataSource source) implements Connections {
        @Override
        public <T> T lend(SqlWork<T> work) throws SQLException {
            try (Connection connection = source.getConnection()) {
                WorkerThread.uses(connection);
                return work.on(connection);
            } finally {
                WorkerThread.uses(null);
            }
        }

        @Override
        public void close() {
            source.close();
        }
    }

    private record Single(Connection connection) implements Connections {
        @Override
        public <T> T lend(SqlWork<T> work) throws SQLException {
            return work.on(connection);
        }

        @Override
        public void close() {
            try {
                connection.close();
            } catch (SQLException e) {
                throw new UnavailableException("cannot close a connection: " + e.getMessage(), e);
            }
        }
    }

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(10);

    private final PostgresSettings settings;
    private final Connections connections;

    /**
     * Connects when first used. Each kind of work has a pool of its own, so that none starves another.
     *
     * @param timeout how long a statement may stay silent before its connection is given up
     */
    public Database(PostgresSettings settings, String purpose, int connections, Duration timeout) {
        this(settings, new Pool(pool(settings, purpose, connections, timeout)));
    }

    public Database(PostgresSettings settings, Connections connections) {
        this.settings = settings;
        this.connections = connections;
    }

    /** One connection, made now, so that a wrong address or password is reported at once and in the server's words. */
    public static Database connect(PostgresSettings settings, String purpose, Duration statementTimeout) {
        Properties properties = properties(settings, purpose, statementTimeout);
        properties.setProperty("loginTimeout", Long.toString(LOGIN_TIMEOUT.toSeconds()));
        try {
            return new Database(settings, new Single(DriverManager.getConnection(settings.jdbcUrl(), properties)));
        } catch (SQLException e) {
            throw new UnavailableException("cannot reach " + settings + ": " + e.getMessage(), e);
        }
    }

    private static HikariDataSource pool(PostgresSettings settings, String purpose, int connections, Duration timeout) {
        HikariConfig config = new HikariConfig();
        config.setPoolName(purpose);
        config.setJdbcUrl(settings.jdbcUrl());
        config.setDataSourceProperties(properties(settings, purpose, timeout));
        config.setMaximumPoolSize(connections);
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
        config.setValidationTimeout(CONNECT_TIMEOUT.toMillis() / 2);
        return new HikariDataSource(config);
    }

    /** The driver's properties for every connection of the product. */
    public static Properties properties(PostgresSettings settings, String purpose, Duration timeout) {
        Properties properties = settings.credentials();
        properties.setProperty("ApplicationName", "twinbook " + purpose);
        properties.setProperty("targetServerType", "primary");
        properties.setProperty("hostRecheckSeconds", "0");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("connectTimeout", Long.toString(CONNECT_TIMEOUT.toSeconds()));
        properties.setProperty("socketTimeout", Long.toString(timeout.toSeconds()));
        return properties;
    }

    public <T> T call(SqlWork<T> work) {
        try {
            return connections.lend(work);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> List<T> query(String sql, RowMapper<T> reader, @Nullable Object... parameters) {
        return call(connection -> {
            try (PreparedStatement statement = prepare(connection, sql, parameters);
                    ResultSet rows = statement.executeQuery()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
                return results;
            }
        });
    }

    public <T> Optional<T> queryOne(String sql, RowMapper<T> reader, @Nullable Object... parameters) {
        return query(sql, reader, parameters).stream().findFirst();
    }

    /** @return how many rows changed */
    public int update(String sql, @Nullable Object... parameters) {
        return call(connection -> execute(connection, sql, parameters));
    }

    /** As {@link #update}, within the caller's transaction. */
    public static int execute(Connection connection, String sql, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, parameters)) {
            return statement.executeUpdate();
        }
    }

    public static PreparedStatement prepare(Connection connection, String sql, @Nullable Object... parameters)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        bind(statement, parameters);
        return statement;
    }

    public static void bind(PreparedStatement statement, @Nullable Object... parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            Object value = parameters[i];
            statement.setObject(i + 1, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
        }
    }

    /** Brings one schema up to date with the Flyway migrations under {@code db/SCHEMA} on the class path. */
    public void migrate(String schema) {
        connect(settings, "migration", LOGIN_TIMEOUT).close();
        try (HikariDataSource withoutTimeout = pool(settings, "migration", 3, Duration.ZERO)) {
            // A node that is starting is at its slowest, and would end here.
            withoutTimeout.setConnectionTimeout(CONNECT_TIMEOUT.multipliedBy(15).toMillis());
            FluentConfiguration flyway = Flyway.configure();
            // An index that is built concurrently would wait for ever for a transaction that holds Flyway's lock.
            flyway.getConfigurationExtension(PostgreSQLConfigurationExtension.class)
                    .setTransactionalLock(false);
            flyway.dataSource(withoutTimeout)
                    .schemas(schema)
                    .locations("classpath:db/" + schema)
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw new UnavailableException(settings + " could not be migrated: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return settings.toString();
    }

    private UnavailableException failure(SQLException e) {
        Throwable cause = e.getCause() instanceof SQLException ? e.getCause() : e;
        return new UnavailableException(settings + ": " + cause.getMessage(), e);
    }

    @Override
    public void close() {
        connections.close();
    }
}
