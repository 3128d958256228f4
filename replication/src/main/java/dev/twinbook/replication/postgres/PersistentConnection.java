package dev.twinbook.replication.postgres;

import dev.twinbook.runtime.database.Connector;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.time.MonotonicTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection to another site. Unlike a pool's it is never tested before use, which would cost a round trip, and it
 * can be cut from outside, as a write into a dead link has no time-out.
 */
public final class PersistentConnection implements Database.Connections {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    private final PostgresSettings settings;
    private final String purpose;
    private volatile @Nullable Connection connection;
    private volatile @Nullable MonotonicTime busySince;
    private volatile MonotonicTime lastFailure = MonotonicTime.longAgo();
    private volatile MonotonicTime failureBefore = MonotonicTime.longAgo();
    private volatile boolean closed;

    public PersistentConnection(PostgresSettings settings, String purpose) {
        this.settings = settings;
        this.purpose = purpose;
    }

    @Override
    public synchronized <T> T lend(Database.SqlWork<T> work) throws SQLException {
        try {
            Connection open = connect();
            busySince = MonotonicTime.now();
            return work.on(open);
        } catch (SQLException e) {
            failureBefore = lastFailure;
            lastFailure = MonotonicTime.now();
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
            Connector.Opened opened = new Connector(settings, purpose, CONNECT_TIMEOUT)
                    .limit("connectTimeout", CONNECT_TIMEOUT)
                    .open();
            open = opened.connection();
            connection = open;
            open.setNetworkTimeout(Runnable::run, (int) TIMEOUT.toMillis());
            if (!opened.pooled()) {
                // The ledger's triggers see to this too, but a city that is not upgraded yet lacks them.
                Database.execute(open, "set synchronous_commit = on");
            }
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
            cut();
            connection = null;
            LoggerFactory.getLogger(PersistentConnection.class).debug("{} will be connected later", settings, e);
        }
    }

    /** Fails the call in hand if it has taken that long. */
    public void cutIfBusyFor(Duration limit) {
        MonotonicTime since = busySince;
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
            LoggerFactory.getLogger(PersistentConnection.class).debug("{} could not be cut", settings, e);
        }
    }

    @Override
    public void close() {
        closed = true;
        cut();
    }
}
