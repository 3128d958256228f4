package dev.twinbook.projections.sql;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The rows that a run of one Set's events adds to the tables that have rows for events, gathered in memory. */
public final class HistoryRows {
    static final List<CopyTarget> TARGETS = Stream.concat(
                    Stream.of(PackedEvents.TARGET),
                    Stream.of(
                                    ReadTables.ENTRIES,
                                    ReadTables.ORDER_EVENTS,
                                    ReadTables.OTHER_EVENTS,
                                    ReadTables.ORDER_PART_EVENTS,
                                    ReadTables.DOCUMENT_VERSIONS)
                            .map(ReadTable::target))
            .toList();

    /** Where the rows are stored. Each has the columns {@code set_name} and {@code seq}. */
    public static final List<String> TABLES =
            TARGETS.stream().map(CopyTarget::table).toList();

    final PendingRows rows = new PendingRows();
    private final PackedEvents packed = new PackedEvents(rows);

    public void add(Event event) {
        if (PackedEvents.takes(event)) {
            packed.add(event);
        } else {
            addUnpacked(event);
        }
        if (event.document() != null) {
            rows.add(ReadTables.DOCUMENT_VERSIONS, event.time(), event);
        }
        if (event.order() != null) {
            ReadTables.PartEvent.of(event).forEach(part -> rows.add(ReadTables.ORDER_PART_EVENTS, event.time(), part));
        }
    }

    private void addUnpacked(Event event) {
        for (Entry entry : event.entries()) {
            rows.add(ReadTables.ENTRIES, event.time(), new ReadTables.Posting(event, entry));
        }
        if (event.order() != null) {
            rows.add(ReadTables.ORDER_EVENTS, event.time(), event);
        } else if (event.entries().isEmpty()) {
            rows.add(ReadTables.OTHER_EVENTS, event.time(), event);
        }
    }

    public long bytes() {
        return rows.bytes();
    }

    /** Writes in a long transaction. Partitions are added on another connection, so that it holds up no projection. */
    public void write(Connection connection, Database other) throws SQLException {
        rows.write(connection, other, KeptMonths.read(connection));
    }
}
