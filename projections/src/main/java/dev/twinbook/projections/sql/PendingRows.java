package dev.twinbook.projections.sql;

import dev.twinbook.projections.sql.CopyTarget.Retention;
import dev.twinbook.runtime.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/** New rows of one Set, by table and month. */
final class PendingRows {
    private record Part(CopyTarget target, TableMonth month, Instant end, SortedRows rows) {
        String table() {
            return target.retention() == Retention.PARTITIONED ? month.partitionOf(target.table()) : target.table();
        }

        boolean isIn(KeptMonths kept) {
            return target.retention() == Retention.KEPT || kept.has(month.start());
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final IdentityHashMap<CopyTarget, Part> latest = new IdentityHashMap<>();
    private long bytes;

    /** @param time of the row's event, which is never before that of the table's last row */
    <T> void add(ReadTable<T> table, Instant time, T thing) {
        add(table.target(), time, "", page -> table.encode(thing, page));
    }

    /** @param key by which the month's rows are sorted */
    void add(CopyTarget target, Instant time, String key, Consumer<CopyRows> encoder) {
        Part part = latest.get(target);
        if (part == null || !time.isBefore(part.end())) {
            TableMonth month = TableMonth.of(time);
            part = new Part(target, month, month.end(), new SortedRows());
            parts.add(part);
            latest.put(target, part);
        }
        bytes += part.rows().add(key, encoder);
    }

    long bytes() {
        return bytes;
    }

    /** Leaves out the rows that do not depend on their month. */
    void keepMonthlyOnly() {
        parts.removeIf(part -> part.target().retention() == Retention.KEPT);
    }

    /** Until the transaction ends, no other can add a partition to a table that this one has added to. */
    void write(Connection connection, KeptMonths kept) throws SQLException {
        addPartitions(connection, kept);
        copy(connection, kept);
    }

    /** The partitions are added and committed on another connection. */
    void write(Connection connection, Database other, KeptMonths kept) throws SQLException {
        other.call(second -> {
            addPartitions(second, kept);
            return true;
        });
        copy(connection, kept);
    }

    private void addPartitions(Connection connection, KeptMonths kept) throws SQLException {
        for (Part part : parts) {
            if (part.target().retention() == Retention.PARTITIONED && part.isIn(kept)) {
                try (PreparedStatement add = Database.prepare(
                        connection,
                        "select books.add_partition(?, ?, ?, ?)",
                        part.target().table(),
                        part.table(),
                        part.month().start(),
                        part.end())) {
                    add.execute();
                }
            }
        }
    }

    /** The rows of dropped months are left out. */
    private void copy(Connection connection, KeptMonths kept) throws SQLException {
        for (Part part : parts) {
            if (part.isIn(kept)) {
                CopyStream.send(connection, part.table(), part.target().columns(), part.rows());
            }
        }
    }
}
