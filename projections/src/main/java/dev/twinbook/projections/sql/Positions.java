package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table that holds, for each Set, the last event that other tables reflect. */
public enum Positions {
    READ_TABLES("books.positions"),
    INDEX("books.index_positions");

    private final String table;

    Positions(String table) {
        this.table = table;
    }

    /** As this connection's transaction sees it. */
    public Optional<Checkpoint> of(Connection connection, String set) throws SQLException {
        try (PreparedStatement query = Database.prepare(
                        connection, "select generation, seq, time from " + table + " where set_name = ?", set);
                ResultSet row = query.executeQuery()) {
            return row.next() ? Optional.of(checkpoint(row)) : Optional.empty();
        }
    }

    Map<String, Checkpoint> ofAll(Database database) {
        return database
                .query(
                        "select generation, seq, time, set_name from " + table,
                        row -> Map.entry(row.getString(4), checkpoint(row)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Checkpoint checkpoint(ResultSet row) throws SQLException {
        return new Checkpoint(row.getLong(1), row.getLong(2), ReadTables.time(row, "time"));
    }

    /** The row stays locked until the transaction ends. False if the Set did not stand at {@code from}. */
    boolean move(Connection connection, String set, Checkpoint from, Checkpoint to) throws SQLException {
        String sql = """
                update %s set generation = ?, seq = ?, time = ?
                where set_name = ? and generation = ? and seq = ? and time = ?""".formatted(table);
        return Database.execute(
                        connection,
                        sql,
                        to.generation(),
                        to.seq(),
                        to.time(),
                        set,
                        from.generation(),
                        from.seq(),
                        from.time())
                > 0;
    }
}
