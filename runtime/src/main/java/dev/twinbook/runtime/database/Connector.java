package dev.twinbook.runtime.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLState;

/** Opens connections to whichever host of a database is its primary, directly or through a pooler such as PgBouncer. */
public final class Connector {
    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(30);

    /** By a URL's list of hosts. It is tried first, so that a dead host before it does not delay every connection. */
    private static final Map<String, String> LAST_PRIMARY = new ConcurrentHashMap<>();

    /**
     * A new connection.
     *
     * @param pooled whether a pooler stands between, so that nothing may be left in the session
     */
    public record Opened(Connection connection, String host, boolean pooled) {}

    private final PostgresSettings settings;
    private final Properties properties;
    private boolean forQueries;

    /** @param timeout how long a statement may stay silent before its connection is given up; zero for no limit */
    public Connector(PostgresSettings settings, String purpose, Duration timeout) {
        this.settings = settings;
        properties = settings.credentials();
        properties.setProperty("ApplicationName", "twinbook " + purpose);
        properties.setProperty("targetServerType", "primary");
        properties.setProperty("hostRecheckSeconds", "0");
        properties.setProperty("tcpKeepAlive", "true");
        limit("connectTimeout", CONNECT_TIMEOUT).limit("loginTimeout", LOGIN_TIMEOUT);
        limit("socketTimeout", timeout);
    }

    PostgresSettings settings() {
        return settings;
    }

    /** Sets one of the driver's properties. An option in the URL wins over it. */
    public Connector with(String property, String value) {
        properties.setProperty(property, value);
        return this;
    }

    /** Sets one of the driver's timeouts. */
    public Connector limit(String property, Duration timeout) {
        return with(property, Long.toString(timeout.toSeconds()));
    }

    /** See {@link Database#forQueries}. */
    Connector forQueries() {
        forQueries = true;
        return this;
    }

    public Opened open() throws SQLException {
        String address = settings.address();
        String lastPrimary = LAST_PRIMARY.get(address);
        List<String> hosts = new ArrayList<>(List.of(address.split(",", -1)));
        hosts.sort(Comparator.comparing(host -> !host.equals(lastPrimary)));
        List<SQLException> failures = new ArrayList<>();
        for (String host : hosts) {
            try {
                Opened opened = open(host);
                LAST_PRIMARY.put(address, host);
                return opened;
            } catch (SQLException e) {
                failures.add(e);
            }
        }
        // A refused login says more than a host that is down or a standby.
        throw failures.stream()
                .filter(failure -> !PSQLState.isConnectionError(failure.getSQLState()))
                .findFirst()
                .orElse(failures.get(0));
    }

    private Opened open(String host) throws SQLException {
        String url = settings.jdbcUrl().replace("//" + settings.address(), "//" + host);
        Connection connection = DriverManager.getConnection(url, properties);
        try {
            boolean pooled = !properties.containsKey("replication") && isPooled(connection);
            if (pooled && (forQueries || !url.contains("prepareThreshold="))) {
                // The next transaction may run in another session, which lacks this one's named statements.
                connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            } else if (forQueries) {
                // Compiling a page's query takes longer than running it.
                Database.execute(connection, "set plan_cache_mode = force_custom_plan; set jit = off");
            }
            return new Opened(connection, host, pooled);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** A pooler makes up the process id that it gives at login, since no one server process belongs to the client. */
    private static boolean isPooled(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
            return row.next()
                    && row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
        }
    }
}
