package dev.twinbook.replication.sql;

import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.replication.projection.Images;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.projection.Store;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the read tables. Each transaction first moves the Set's position, whose row lock keeps other nodes out. */
public final class SqlStore implements Store {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** A lost commit takes its position with it, and is redone. A paused node must not keep the lock. */
    private static final String SETTINGS =
            "set local synchronous_commit = off; set local work_mem = '64MB'; set local idle_in_transaction_session_timeout = '15s'";

    private final Database database;

    public SqlStore(PostgresSettings settings) {
        database = new Database(settings, "read tables", 1, PATIENCE);
    }

    @Override
    public Optional<Mark> mark(String set) {
        return database.call(connection -> ReadTables.mark(connection, set));
    }

    @Override
    public void clear(String set, long headSeq) {
        transaction(connection -> {
            update(connection, """
                    insert into books.positions values (?, 0, 0, 'epoch')
                    on conflict (set_name) do update set generation = 0, seq = 0, time = 'epoch'""", set);
            for (ReadTable<?> table : ReadTables.ALL) {
                update(connection, "delete from " + table.name() + " where set_name = ?", set);
            }
            return true;
        });
    }

    @Override
    public Changes begin(String set) {
        return new Rows(set);
    }

    /** The pool rolls back a transaction that is left open. */
    private boolean transaction(Database.Work<Boolean> work) {
        return database.call(connection -> {
            connection.setAutoCommit(false);
            update(connection, SETTINGS);
            boolean done = work.on(connection);
            connection.commit();
            return done;
        });
    }

    private static int update(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = Database.prepare(connection, sql, parameters)) {
            return statement.executeUpdate();
        }
    }

    @Override
    public void close() {
        database.close();
    }

    private final class Rows implements Changes {
        private final String set;
        private final Images images = new Images();
        private final Map<String, CopyRows> entriesByAccount = new HashMap<>();
        private final CopyRows orderEvents = new CopyRows();
        private final CopyRows otherEvents = new CopyRows();
        private final List<CopyRows> documents = new ArrayList<>();

        Rows(String set) {
            this.set = set;
        }

        @Override
        public void add(Event event) {
            images.add(event);
            for (Entry entry : event.entries()) {
                ReadTables.ENTRIES.encode(
                        new ReadTables.Posting(event, entry),
                        entriesByAccount.computeIfAbsent(entry.account(), account -> new CopyRows()));
            }
            if (event.document() != null) {
                CopyRows row = new CopyRows();
                ReadTables.DOCUMENT_VERSIONS.encode(event, row);
                documents.add(row);
            }
            if (event.order() != null) {
                ReadTables.ORDER_EVENTS.encode(event, orderEvents);
            } else if (event.entries().isEmpty()) {
                ReadTables.OTHER_EVENTS.encode(event, otherEvents);
            }
        }

        @Override
        public boolean commit(Mark from, Mark to) {
            // In the index's order, each of its pages is visited once.
            List<CopyRows> entries = entriesByAccount.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .toList();
            return transaction(connection -> {
                int moved = update(
                        connection,
                        """
                        update books.positions set generation = ?, seq = ?, time = ?
                        where set_name = ? and generation = ? and seq = ? and time = ?""",
                        to.generation(),
                        to.seq(),
                        to.time(),
                        set,
                        from.generation(),
                        from.seq(),
                        from.time());
                if (moved == 0) {
                    return false;
                }
                ReadTables.ENTRIES.append(connection, entries);
                ReadTables.ORDER_EVENTS.append(connection, List.of(orderEvents));
                ReadTables.OTHER_EVENTS.append(connection, List.of(otherEvents));
                ReadTables.DOCUMENT_VERSIONS.append(connection, documents);
                ReadTables.ACCOUNTS.upsert(connection, images.accounts());
                ReadTables.ORDERS.upsert(connection, images.orders());
                ReadTables.HOLDS.upsert(connection, images.holds());
                return true;
            });
        }
    }
}
