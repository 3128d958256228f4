package dev.twinbook.projections.sql;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Fills one Set's query index from the log, when it is behind the read tables: after an upgrade, a rebuild or a repair.
 * Once the two are level, {@link SqlStore} writes both in one transaction. Any number of nodes may fill it at once.
 */
public final class QueryIndex {
    /** The projection is held up for at most so many events, or a busy Set would never be caught. */
    private static final long MAX_EVENTS_UNDER_LOCK = 150_000;

    private record Marks(Optional<Checkpoint> tables, Optional<Checkpoint> index) {}

    private final Database database;
    private final String set;
    private final TableAccess access;
    private final LogReader log;
    private final LogCheckpoints checkpoints;

    /** @param database with at least two connections */
    public QueryIndex(Database database, String set) {
        this.database = database;
        this.set = set;
        access = new TableAccess(database, set);
        log = new PostgresLog(database);
        checkpoints = new LogCheckpoints(database);
    }

    /** The Sets whose index does not stand where their read tables do. */
    public static List<String> setsToFill(Database database) {
        return database.query("""
                select set_name from books.positions tables left join books.index_positions indexed using (set_name)
                where (tables.generation, tables.seq, tables.time)
                  is distinct from (indexed.generation, indexed.seq, indexed.time)""", row -> row.getString(1));
    }

    /** Does a bounded piece of the work, and says whether more is left. */
    public boolean fillSome() {
        Marks marks = access.snapshot((connection, mark) -> new Marks(mark, Positions.INDEX.of(connection, set)));
        if (marks.tables().isEmpty()
                || marks.tables().equals(marks.index())
                || !checkpoints.contains(set, marks.tables().get())) {
            return false;
        }
        long tablesSeq = marks.tables().get().seq();
        Checkpoint index = marks.index().orElse(null);
        if (index == null || index.seq() > tablesSeq || !checkpoints.contains(set, index)) {
            clearIfStillAt(marks.index());
            return true;
        }
        if (tablesSeq - index.seq() > MAX_EVENTS_UNDER_LOCK) {
            return access.inTransaction((connection, mark) -> addPage(connection, tablesSeq));
        }
        return access.exclusively((connection, mark) -> {
            boolean added = true;
            while (added) {
                added = addPage(connection, mark.orElse(Checkpoint.START).seq());
            }
            return false;
        });
    }

    /**
     * For the control Set, which has no read tables to keep level with.
     *
     * @return whether the index came to hold all that the log had at the start
     */
    public synchronized boolean catchUpWithLog(Duration timeout) {
        MonotonicTime deadline = MonotonicTime.in(timeout);
        long end = log.head(set).position().seq();
        do {
            Optional<Checkpoint> index = database.call(connection -> Positions.INDEX.of(connection, set));
            if (index.isEmpty() || !checkpoints.contains(set, index.get())) {
                clearIfStillAt(index);
            } else if (index.get().seq() >= end) {
                return true;
            } else {
                access.inTransaction((connection, mark) -> addPage(connection, end));
            }
        } while (!deadline.hasPassed());
        return false;
    }

    /** Empties the index and fills it again. Queries wait meanwhile. */
    public void refill(Progress progress) {
        access.inTransaction((connection, mark) -> {
            clear(connection, set);
            return true;
        });
        while (fillSome()) {
            progress.at(
                    "filling the query index of " + set,
                    seq(),
                    access.checkpoint().orElse(Checkpoint.START).seq());
        }
    }

    /** The last event that the index holds. */
    public long seq() {
        return database.call(connection -> Positions.INDEX.of(connection, set))
                .orElse(Checkpoint.START)
                .seq();
    }

    private void clearIfStillAt(Optional<Checkpoint> seen) {
        access.inTransaction((connection, mark) -> {
            if (Positions.INDEX.of(connection, set).equals(seen)) {
                clear(connection, set);
            }
            return true;
        });
    }

    static void clear(Connection connection, String set) throws SQLException {
        Database.execute(connection, """
                insert into books.index_positions values (?, 0, 0, 'epoch', clock_timestamp()) on conflict (set_name)
                do update set generation = 0, seq = 0, time = 'epoch', cleared_at = excluded.cleared_at""", set);
        for (ReadTable<?> table : IndexRows.TABLES) {
            Database.execute(connection, "delete from " + table.name() + " where set_name = ?", set);
        }
    }

    /** Adds the next page of the log, as far as a seq, and says whether it added anything. */
    private boolean addPage(Connection connection, long untilSeq) throws SQLException {
        Checkpoint from = Positions.INDEX.of(connection, set).orElse(Checkpoint.START);
        if (from.seq() >= untilSeq) {
            return false;
        }
        Checkpoint to = from;
        IndexChanges changes = new IndexChanges(set);
        for (Batch batch : log.page(set, from.seq())) {
            batch.requireIntact();
            if (to.seq() < untilSeq && batch.firstSeq() > to.seq() + 1) {
                throw new DamagedLogException(set, to.seq() + 1, "no batch holds it");
            }
            for (Event event : log.batchReader().events(batch)) {
                if (event.seq() > from.seq() && event.seq() <= untilSeq) {
                    changes.add(event);
                    to = Checkpoint.of(event);
                }
            }
        }
        // Checked after the reading, so that the page is known to continue what the index holds.
        return !to.equals(from) && checkpoints.contains(set, from) && changes.write(connection, from, to);
    }
}
