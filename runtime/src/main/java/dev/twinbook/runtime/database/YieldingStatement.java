package dev.twinbook.runtime.database;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.Loop;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Runs a long statement of background work, and cancels it when other work needs the server. */
public final class YieldingStatement {
    private static final Duration ASK_EVERY = Duration.ofMillis(100);
    private static final String CANCELLED = "57014";

    private final PreparedStatement statement;
    private final BooleanSupplier mustYield;
    private volatile boolean yielded;

    private YieldingStatement(PreparedStatement statement, BooleanSupplier mustYield) {
        this.statement = statement;
        this.mustYield = mustYield;
    }

    /**
     * @param mustYield asked on another thread
     * @return false if the statement was cancelled, which has aborted its transaction
     */
    public static boolean execute(PreparedStatement statement, BooleanSupplier mustYield) throws SQLException {
        return new YieldingStatement(statement, mustYield).execute();
    }

    private boolean execute() throws SQLException {
        try (Loop watch = new Loop("statement-watch", ASK_EVERY, this::cancelIfAsked)) {
            watch.start();
            statement.execute();
            return true;
        } catch (SQLException e) {
            if (yielded && CANCELLED.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    private void cancelIfAsked() {
        if (mustYield.getAsBoolean()) {
            yielded = true;
            try {
                statement.cancel();
            } catch (SQLException e) {
                throw new UnavailableException("cannot cancel a statement: " + e.getMessage(), e);
            }
        }
    }
}
