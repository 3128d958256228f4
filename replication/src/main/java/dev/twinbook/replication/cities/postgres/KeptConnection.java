package dev.twinbook.replication.cities.postgres;

import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.PostgresSettings;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection to another site. Unlike a pool's it is never tested before use, which would cost a round trip, and it
 * can be cut from outside, as a write into a dead link has no time-out.
 */
public final class KeptConnection implements Database.Connections {
    private static final Duration PATIENCE_TO_CONNECT = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private final PostgresSettings settings;
    private final String purpose;
    private volatile @Nullable Connection connection;
    private volatile @Nullable Moment busySince;
    private volatile Moment lastFailure = Moment.longAgo();
    private volatile Moment failureBefore = Moment.longAgo();
    private volatile boolean closed;

    public KeptConnection(PostgresSettings settings, String purpose) {
        this.settings = settings;
        this.purpose = purpose;
    }

    @Override
    public synchronized <T> T lend(Database.Work<T> work) throws SQLException {
        try {
            Connection open = connect();
            busySince = Moment.now();
            return work.on(open);
        } catch (SQLException e) {
            failureBefore = lastFailure;
            lastFailure = Moment.now();
            cut();
            connection = null;
            throw e;
        } finally {
            busySince = null;
        }
    }

    private Connection connect() throws SQLException {
        Connection open = connection;
        if (open == null && !closed) {
            Properties properties = Database.properties(settings, purpose, PATIENCE_TO_CONNECT);
            properties.setProperty("connectTimeout", Long.toString(PATIENCE_TO_CONNECT.toSeconds()));
            // What the other site acknowledges must be durable there, whatever its own default.
            properties.setProperty("options", "-c synchronous_commit=on");
            open = DriverManager.getConnection(settings.jdbcUrl(), properties);
            connection = open;
            open.setNetworkTimeout(Runnable::run, (int) PATIENCE.toMillis());
        }
        if (open == null || closed) {
            throw new SQLException("the node is stopping");
        }
        return open;
    }

    public boolean isOpen() {
        return connection != null;
    }

    /** Connects ahead of need. A failure here does not count towards {@link #keepsFailing}. */
    public synchronized void tryToOpen() {
        try {
            connect();
        } catch (SQLException e) {
            LoggerFactory.getLogger(KeptConnection.class).debug("{} will be connected later", settings, e);
        }
    }

    /** Fails the call in hand if it has taken that long. */
    public void cutIfBusyFor(Duration limit) {
        Moment since = busySince;
        if (since != null && since.isOlderThan(limit)) {
            cut();
        }
    }

    /** Whether it has just failed, and not for the first time lately. */
    public boolean keepsFailing() {
        return !lastFailure.isOlderThan(Duration.ofSeconds(2)) && !failureBefore.isOlderThan(Duration.ofSeconds(30));
    }

    private void cut() {
        Connection open = connection;
        try {
            if (open != null) {
                open.abort(Runnable::run);
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(KeptConnection.class).debug("{} could not be cut", settings, e);
        }
    }

    @Override
    public void close() {
        closed = true;
        cut();
    }
}
