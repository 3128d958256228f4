package dev.twinbook.runtime.database;

import dev.twinbook.runtime.UnavailableException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.flywaydb.core.api.FlywayException;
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

    /** A condition that is always true. It makes its statement's commit durable, whatever the session's setting is. */
    public static final String DURABLY = "set_config('synchronous_commit', 'on', true) = 'on'";

    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(10);

    private final PostgresSettings settings;
    private final Connections connections;

    /**
     * Connects when first used. Each kind of work has a pool of its own, so that none starves another.
     *
     * @param timeout how long a statement may stay silent before its connection is given up
     */
    public Database(PostgresSettings settings, String purpose, int connections, Duration timeout) {
        this(settings, new ConnectionPool(new Connector(settings, purpose, timeout), purpose, connections, timeout));
    }

    /**
     * A pool whose statements are planned for their own parameters each time. The plan that PostgreSQL would keep is for
     * an average account, and sorts all entries of a busy one for every page.
     */
    public static Database forQueries(PostgresSettings settings, String purpose, int connections, Duration timeout) {
        Connector connector = new Connector(settings, purpose, timeout).forQueries();
        return new Database(settings, new ConnectionPool(connector, purpose, connections, timeout));
    }

    public Database(PostgresSettings settings, Connections connections) {
        this.settings = settings;
        this.connections = connections;
    }

    /** One connection, made now, so that a wrong address or password is reported at once and in the server's words. */
    public static Database connect(PostgresSettings settings, String purpose, Duration statementTimeout) {
        return new Database(
                settings, new Single(open(settings, purpose, statementTimeout).connection()));
    }

    /** Whether a pooler such as PgBouncer answers at this address. */
    public static boolean isPooled(PostgresSettings settings) {
        Connector.Opened opened = open(settings, "start", PROBE_TIMEOUT);
        new Single(opened.connection()).close();
        return opened.pooled();
    }

    private static Connector.Opened open(PostgresSettings settings, String purpose, Duration statementTimeout) {
        try {
            return new Connector(settings, purpose, statementTimeout).open();
        } catch (SQLException e) {
            throw new UnavailableException("cannot reach " + settings + ": " + e.getMessage(), e);
        }
    }

    /** The most connections that this process's open pools may hold to a database. */
    public static int connectionLimit(PostgresSettings settings) {
        return ConnectionPool.limitOfAll(settings);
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

    /** Brings one schema up to date. */
    public void migrate(String schema) {
        try {
            Migrations.run(settings, schema);
        } catch (FlywayException | SQLException e) {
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
