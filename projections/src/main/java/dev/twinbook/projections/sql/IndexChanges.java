package dev.twinbook.projections.sql;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a run of one Set's events adds to the query index, gathered in memory. */
final class IndexChanges implements IndexRows.Sink {
    private final String set;
    private final IndexRows rows = new IndexRows(this);
    private final Map<ReadTable<?>, CopyRows> encoded = new LinkedHashMap<>();
    private long bytes;

    IndexChanges(String set) {
        this.set = set;
    }

    /** @return by how many bytes the rows grew */
    long add(Event event) {
        long before = bytes;
        rows.add(event);
        return bytes - before;
    }

    @Override
    public <T> void add(ReadTable<T> table, T thing) {
        CopyRows ofTable = encoded.computeIfAbsent(table, unused -> new CopyRows());
        int before = ofTable.size();
        table.encode(thing, ofTable);
        bytes += ofTable.size() - before;
    }

    /** Writes in the caller's transaction, unless the index stands elsewhere than at {@code from}. */
    boolean write(Connection connection, Checkpoint from, Checkpoint to) throws SQLException {
        if (!Positions.INDEX.move(connection, set, from, to)) {
            return false;
        }
        rows.endBlock();
        for (Map.Entry<ReadTable<?>, CopyRows> table : encoded.entrySet()) {
            table.getKey().append(connection, table.getValue());
        }
        return true;
    }
}
