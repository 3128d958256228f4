package dev.twinbook.ledger.control;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.json.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Records the acts that leave no event of their own. An act waits in one city's database until a node has put it in the
 * control Set, since that Set may have no writer just when an operator acts.
 */
public record ActRecorder(Database database) {
    /** Followed by the city. Each act replaces the last, so that views and states hold only one. */
    public static final String KEY = "act/";

    public void record(Act act) {
        database.update("insert into ledger.waiting_acts (act) values (?)", Json.write(act));
    }

    /** Any number of the city's nodes may run this at once. */
    public void forward(ControlWriter control, Caller system) {
        boolean more = database.queryOne("select 1 from ledger.waiting_acts limit 1", row -> true)
                .isPresent();
        while (more) {
            more = database.call(connection -> forwardOldest(connection, control, system));
        }
    }

    /** After a crash before the commit, the same value is set again, which makes no second event. */
    private static boolean forwardOldest(Connection connection, ControlWriter control, Caller system)
            throws SQLException {
        connection.setAutoCommit(false);
        try (PreparedStatement oldest = connection.prepareStatement(
                        "delete from ledger.waiting_acts where id = (select min(id) from ledger.waiting_acts) returning act");
                ResultSet row = oldest.executeQuery()) {
            if (row.next()) {
                Act act = Json.read(row.getString(1), Act.class);
                control.update(system, KEY + system.origin().city(), Act.class, last -> Optional.of(act));
                connection.commit();
                return true;
            }
            return false;
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }
}
