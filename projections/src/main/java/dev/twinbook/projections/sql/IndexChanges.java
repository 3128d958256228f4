package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;

/** What a run of one Set's events adds to the query index, gathered in memory. */
final class IndexChanges implements IndexRows.Sink {
    private final String set;
    private final IndexRows index = new IndexRows(this);
    final PendingRows rows = new PendingRows();

    IndexChanges(String set) {
        this.set = set;
    }

    void add(Event event) {
        index.add(event);
    }

    void endBlock() {
        index.endBlock();
    }

    @Override
    public <T> void add(ReadTable<T> table, Instant time, T thing) {
        rows.add(table, time, thing);
    }

    /** Writes in the caller's transaction, unless the index stands elsewhere than at {@code from}. */
    boolean write(Connection connection, Checkpoint from, Checkpoint to) throws SQLException {
        if (!Positions.INDEX.move(connection, set, from, to)) {
            return false;
        }
        endBlock();
        rows.write(connection, KeptMonths.read(connection));
        return true;
    }
}
