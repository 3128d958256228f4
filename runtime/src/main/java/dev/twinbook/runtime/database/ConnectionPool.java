package dev.twinbook.runtime.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.WorkerThread;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Connections that are made when first needed, and kept for the next piece of work. */
final class ConnectionPool implements Database.Connections {
    private static final Duration WAIT = Duration.ofSeconds(2);
    private static final Duration MAX_WAIT_FOR_LOGIN = Duration.ofSeconds(30);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(400);
    private static final Duration RETRY_FOR = Duration.ofSeconds(10);

    private static final Set<ConnectionPool> OPEN = ConcurrentHashMap.newKeySet();

    private final String url;
    private final Connector connector;
    private final HikariDataSource pool;
    private final Duration waitForLogin;
    private volatile MonotonicTime lastAsked = MonotonicTime.longAgo();
    private volatile @Nullable SQLException loginFailure;

    /** @param timeout of a statement. Work whose statements may take long also waits longer for a slow login */
    ConnectionPool(Connector connector, String purpose, int connections, Duration timeout) {
        this.connector = connector;
        url = connector.settings().jdbcUrl();
        waitForLogin = Collections.min(List.of(timeout.dividedBy(5), MAX_WAIT_FOR_LOGIN));
        HikariConfig config = new HikariConfig();
        config.setPoolName(purpose);
        config.setDataSource(new Opener(this::logIn));
        config.setMaximumPoolSize(connections);
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(WAIT.toMillis());
        config.setValidationTimeout(WAIT.toMillis() / 2);
        pool = new HikariDataSource(config);
        OPEN.add(this);
    }

    static int limitOfAll(PostgresSettings settings) {
        String url = settings.jdbcUrl();
        return OPEN.stream()
                .filter(open -> open.url.equals(url))
                .mapToInt(open -> open.pool.getMaximumPoolSize())
                .sum();
    }

    @Override
    public <T> T lend(Database.SqlWork<T> work) throws SQLException {
        try (Connection connection = borrow()) {
            WorkerThread.uses(connection);
            return work.on(connection);
        } finally {
            WorkerThread.uses(null);
        }
    }

    /** Gives up soon if the server refuses or the pool is used up, but not because a busy machine logs in slowly. */
    private Connection borrow() throws SQLException {
        MonotonicTime asked = MonotonicTime.now();
        lastAsked = asked;
        while (true) {
            try {
                return pool.getConnection();
            } catch (SQLTransientConnectionException timedOut) {
                SQLException failure = loginFailure;
                if (failure != null) {
                    throw new SQLException(failure.getMessage(), failure.getSQLState(), failure);
                }
                if (asked.isOlderThan(waitForLogin)
                        || pool.getHikariPoolMXBean().getActiveConnections() == pool.getMaximumPoolSize()) {
                    throw timedOut;
                }
            }
        }
    }

    /** Tries again itself, since Hikari's pauses grow to 5 s, which payments would wait after a failover. */
    private Connection logIn() throws SQLException {
        while (true) {
            try {
                Connection connection = connector.open().connection();
                loginFailure = null;
                return connection;
            } catch (SQLException e) {
                if (pool.isClosed() || lastAsked.isOlderThan(RETRY_FOR.plus(waitForLogin))) {
                    loginFailure = null;
                    throw e;
                }
                loginFailure = e;
                Waiting.sleep(RETRY_PAUSE);
            }
        }
    }

    @Override
    public void close() {
        OPEN.remove(this);
        pool.close();
    }
}
