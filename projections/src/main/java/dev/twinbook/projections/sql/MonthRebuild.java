package dev.twinbook.projections.sql;

import dev.twinbook.projections.sql.CopyTarget.Retention;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Brings back the newest dropped month, in the caller's transaction. So a month is there whole, or not at all. */
public final class MonthRebuild {
    private static final int BYTES_A_WRITE = 8 << 20;

    public final TableMonth month;
    private final Connection connection;
    private final Database database;
    private final KeptMonths before;
    private final KeptMonths after;
    private final Map<String, Long> lastSeqs = new HashMap<>();

    /** @param database gives a second connection */
    public MonthRebuild(Connection connection, Database database, KeptMonths before) throws SQLException {
        this.connection = connection;
        this.database = database;
        this.before = before;
        month = TableMonth.of(before.since()).plus(-1);
        after = before.droppedFrom().isBefore(month.start())
                ? new KeptMonths(before.droppedFrom(), month.start())
                : KeptMonths.ALL;
        Database.execute(connection, "set local idle_in_transaction_session_timeout = '120s'");
        // A drop that was cut short has left rows.
        for (Retention retention : List.of(Retention.PARTITIONED, Retention.DELETED)) {
            TableMonths.deleteRows(connection, retention, month);
        }
    }

    /** Takes one Set's events of the month, in order. */
    public final class OfSet {
        private final String set;
        private HistoryRows history = new HistoryRows();
        private IndexChanges index;

        public OfSet(String set) {
            this.set = set;
            index = new IndexChanges(set);
        }

        public void add(Event event) throws SQLException {
            history.add(event);
            index.add(event);
            lastSeqs.put(set, event.seq());
            if (history.bytes() > BYTES_A_WRITE) {
                flush();
            }
        }

        public void flush() throws SQLException {
            index.endBlock();
            for (PendingRows rows : List.of(history.rows, index.rows)) {
                rows.keepMonthlyOnly();
                rows.write(connection, database, after);
            }
            history = new HistoryRows();
            index = new IndexChanges(set);
        }
    }

    /** Tells readers and writers that the month is kept. */
    public void finish(List<String> sets, Progress progress) throws SQLException {
        for (String set : sets) {
            DaySums.clear(connection, set);
        }
        TableMonths.lock(connection, "books.kept_months", progress);
        if (!KeptMonths.read(connection).equals(before)) {
            throw new UnavailableException("another command has dropped or rebuilt a month meanwhile; run this again");
        }
        for (Map.Entry<String, Long> last : lastSeqs.entrySet()) {
            for (Positions positions : Positions.values()) {
                // Whoever fills the tables would write this month a second time.
                if (positions
                                .of(connection, last.getKey())
                                .orElse(Checkpoint.START)
                                .seq()
                        < last.getValue()) {
                    throw new UnavailableException("the SQL tables of the Set " + last.getKey()
                            + " are being filled; run this again when 'twinbook status' shows them current");
                }
            }
        }
        Database.execute(
                connection,
                "update books.kept_months set dropped_from = ?, since = ?",
                after.droppedFrom(),
                after.since());
    }
}
