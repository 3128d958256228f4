package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.schemas.event.Event;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the read tables. Each transaction first moves the Set's position, whose row lock keeps other nodes out. */
public final class SqlStore implements ProjectionStore {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /**
     * A lost commit takes its position with it, and is redone. A paused node must not keep the lock. The best plan for an
     * update of accounts depends on how many there are.
     */
    private static final String SETTINGS = """
            set local synchronous_commit = off; set local work_mem = '64MB'; set local idle_in_transaction_session_timeout = '15s';
            set local plan_cache_mode = force_custom_plan; set local jit = off""";

    private final Database database;

    public SqlStore(PostgresSettings settings) {
        database = new Database(settings, "read tables", 1, TIMEOUT);
    }

    @Override
    public Optional<Checkpoint> checkpoint(String set) {
        return database.call(connection -> ReadTables.checkpoint(connection, set));
    }

    @Override
    public Map<String, Checkpoint> checkpoints(List<String> sets) {
        return Positions.READ_TABLES.ofAll(database);
    }

    @Override
    public void clear(String set, long headSeq) {
        transaction(connection -> {
            Database.execute(connection, """
                    insert into books.positions values (?, 0, 0, 'epoch')
                    on conflict (set_name) do update set generation = 0, seq = 0, time = 'epoch'""", set);
            DaySums.clear(connection, set);
            for (String table : HistoryRows.TABLES) {
                Database.execute(connection, "delete from " + table + " where set_name = ?", set);
            }
            for (ReadTable<?> table : ReadTables.SNAPSHOTS) {
                Database.execute(connection, "delete from " + table.name() + " where set_name = ?", set);
            }
            QueryIndex.clear(connection, set);
            return true;
        });
    }

    @Override
    public Changes begin(String set) {
        return new Rows(set);
    }

    /** The pool rolls back a transaction that is left open. */
    private boolean transaction(Database.SqlWork<Boolean> work) {
        return database.call(connection -> {
            connection.setAutoCommit(false);
            Database.execute(connection, SETTINGS);
            boolean done = work.on(connection);
            connection.commit();
            return done;
        });
    }

    @Override
    public void close() {
        database.close();
    }

    private final class Rows implements Changes {
        private final String set;
        private final SnapshotRows snapshots = new SnapshotRows();
        private final HistoryRows history = new HistoryRows();

        private final IndexChanges index;

        Rows(String set) {
            index = new IndexChanges(set);
            this.set = set;
        }

        @Override
        public long add(Event event, int encodedBytes) {
            long before = index.rows.bytes() + history.bytes();
            index.add(event);
            snapshots.add(event);
            history.add(event);
            // An event holds its texts once, but each of its rows repeats them.
            return Math.max(encodedBytes, (index.rows.bytes() + history.bytes() - before) / 2);
        }

        @Override
        public boolean commit(Checkpoint from, Checkpoint to) {
            return transaction(connection -> {
                if (!Positions.READ_TABLES.move(connection, set, from, to)) {
                    return false;
                }
                history.rows.write(connection, KeptMonths.read(connection));
                snapshots.write(connection);
                // An index that is behind takes nothing here, and is filled from the log.
                index.write(connection, from, to);
                return true;
            });
        }
    }
}
