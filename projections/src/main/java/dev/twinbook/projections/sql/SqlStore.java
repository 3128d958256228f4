package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LatestSnapshots;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.time.Duration;
import java.util.Optional;

/** Writes the read tables. Each transaction first moves the Set's position, whose row lock keeps other nodes out. */
public final class SqlStore implements ProjectionStore {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /** A lost commit takes its position with it, and is redone. A paused node must not keep the lock. */
    private static final String SETTINGS =
            "set local synchronous_commit = off; set local work_mem = '64MB'; set local idle_in_transaction_session_timeout = '15s'";

    private final Database database;

    public SqlStore(PostgresSettings settings) {
        database = new Database(settings, "read tables", 1, TIMEOUT);
    }

    @Override
    public Optional<Checkpoint> checkpoint(String set) {
        return database.call(connection -> ReadTables.checkpoint(connection, set));
    }

    @Override
    public void clear(String set, long headSeq) {
        transaction(connection -> {
            Database.execute(connection, """
                    insert into books.positions values (?, 0, 0, 'epoch')
                    on conflict (set_name) do update set generation = 0, seq = 0, time = 'epoch'""", set);
            DaySums.clear(connection, set);
            for (ReadTable<?> table : ReadTables.ALL) {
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
        private final LatestSnapshots snapshots = new LatestSnapshots();
        private final SortedRows<ReadTables.Posting> entries = new SortedRows<>(ReadTables.ENTRIES);
        private final SortedRows<Event> orderEvents = new SortedRows<>(ReadTables.ORDER_EVENTS);
        private final SortedRows<ReadTables.PartEvent> partEvents = new SortedRows<>(ReadTables.ORDER_PART_EVENTS);
        private final SortedRows<Event> otherEvents = new SortedRows<>(ReadTables.OTHER_EVENTS);
        private final SortedRows<Event> documents = new SortedRows<>(ReadTables.DOCUMENT_VERSIONS);

        private final IndexChanges index;

        Rows(String set) {
            index = new IndexChanges(set);
            this.set = set;
        }

        @Override
        public long add(Event event, int encodedBytes) {
            long rowBytes = index.add(event);
            snapshots.add(event);
            for (Entry entry : event.entries()) {
                // In the index's order, each of its pages is visited once.
                rowBytes += entries.add(entry.account(), new ReadTables.Posting(event, entry));
            }
            if (event.document() != null) {
                documents.add(event);
            }
            if (event.order() != null) {
                orderEvents.add(event);
                ReadTables.PartEvent.of(event).forEach(partEvents::add);
            } else if (event.entries().isEmpty()) {
                otherEvents.add(event);
            }
            // An event holds its texts once, but the row of each entry repeats them.
            return Math.max(encodedBytes, rowBytes / 2);
        }

        @Override
        public boolean commit(Checkpoint from, Checkpoint to) {
            return transaction(connection -> {
                if (!Positions.READ_TABLES.move(connection, set, from, to)) {
                    return false;
                }
                ReadTables.ENTRIES.append(connection, entries);
                ReadTables.ORDER_EVENTS.append(connection, orderEvents);
                ReadTables.ORDER_PART_EVENTS.append(connection, partEvents);
                ReadTables.OTHER_EVENTS.append(connection, otherEvents);
                ReadTables.DOCUMENT_VERSIONS.append(connection, documents);
                ReadTables.ACCOUNTS.upsert(connection, snapshots.accounts());
                ReadTables.ORDERS.upsert(connection, snapshots.orders());
                ReadTables.HOLDS.upsert(connection, snapshots.holds());
                // An index that is behind takes nothing here, and is filled from the log.
                index.write(connection, from, to);
                return true;
            });
        }
    }
}
