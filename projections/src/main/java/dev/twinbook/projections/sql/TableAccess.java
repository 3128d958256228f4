package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and corrects one Set's rows in step with its position. Calls may throw {@code UnavailableException}. */
public final class TableAccess {
    /** Work in one transaction, in which the Set's rows stand at a mark. */
    public interface AtCheckpoint<T> {
        T on(Connection connection, Optional<Checkpoint> mark) throws SQLException;
    }

    private static final int BYTES_A_COPY = 8 << 20;

    private final Database database;
    private final String set;

    public TableAccess(Database database, String set) {
        this.database = database;
        this.set = set;
    }

    public Optional<Checkpoint> checkpoint() {
        return database.call(connection -> ReadTables.checkpoint(connection, set));
    }

    /** The work sees every table as it was at one moment. */
    public <T> T snapshot(AtCheckpoint<T> work) {
        // A dropped partition vanishes even from an older snapshot, so the lock comes before the snapshot is taken.
        return transaction(
                "set transaction isolation level repeatable read; lock table books.kept_months in access share mode",
                work);
    }

    /** No projection writes this Set's rows until the work is committed. */
    public <T> T exclusively(AtCheckpoint<T> work) {
        return inTransaction((connection, unlocked) -> {
            try (PreparedStatement lock =
                    Database.prepare(connection, "select from books.positions where set_name = ? for update", set)) {
                lock.execute();
            }
            return work.on(connection, ReadTables.checkpoint(connection, set));
        });
    }

    /** The work is committed as a whole, and the projection goes on meanwhile. */
    <T> T inTransaction(AtCheckpoint<T> work) {
        return transaction("set local idle_in_transaction_session_timeout = '60s'", work);
    }

    /**
     * Conditions that together cover a table, a few pages of each partition at a time. A long snapshot would keep PostgreSQL from pruning the
     * rows that payments change.
     */
    public static List<String> pageRanges(Database database, ReadTable<?> table) {
        return database.query(
                """
                select format('ctid >= ''(%1$s,0)'' and ctid < ''(%2$s,0)''', page, page + 512)
                from (select max(pg_relation_size(oid)) as bytes from pg_class
                      where oid = ?::regclass or oid in (select relid from pg_partition_tree(?::regclass))) largest,
                  generate_series(0, bytes / current_setting('block_size')::int, 512) page""",
                row -> row.getString(1),
                table.target().table(),
                table.isView() ? PackedEvents.TARGET.table() : table.name());
    }

    private <T> T transaction(String setting, AtCheckpoint<T> work) {
        return database.call(connection -> {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute(setting);
            }
            T result = work.on(connection, ReadTables.checkpoint(connection, set));
            connection.commit();
            return result;
        });
    }

    /** The stored rows that meet a condition, each as {@link ReadTable#read} gives it. */
    public static List<List<@Nullable Object>> rows(
            Connection connection, ReadTable<?> table, String condition, Object... parameters) throws SQLException {
        try (PreparedStatement query =
                        Database.prepare(connection, table.select() + " where " + condition, parameters);
                ResultSet found = query.executeQuery()) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (found.next()) {
                rows.add(table.read(found));
            }
            return rows;
        }
    }

    /** Puts the rows of these things in the place of those that meet a condition. */
    public static <T> void replace(
            Connection connection, ReadTable<T> table, Iterable<T> things, String condition, Object... parameters)
            throws SQLException {
        if (table.isView()) {
            try (PreparedStatement unpack =
                    Database.prepare(connection, """
                    select books.unpack(set_name, array_agg(distinct seq), min(time), max(time))
                    from %s where %s group by set_name""".formatted(table.name(), condition), parameters)) {
                unpack.execute();
            }
        }
        Database.execute(connection, "delete from " + table.target().table() + " where " + condition, parameters);
        insert(connection, table, things);
    }

    public static <T> void insert(Connection connection, ReadTable<T> table, Iterable<T> things) throws SQLException {
        CopyRows rows = new CopyRows();
        for (T thing : things) {
            table.encode(thing, rows);
            if (rows.size() > BYTES_A_COPY) {
                table.append(connection, rows);
                rows = new CopyRows();
            }
        }
        table.append(connection, rows);
    }
}
