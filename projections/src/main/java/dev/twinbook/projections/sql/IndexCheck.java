package dev.twinbook.projections.sql;

import static java.util.Objects.requireNonNull;

import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Event;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares one Set's query index with the events of its log, which it is given in order. */
public final class IndexCheck {
    /** @param seq near which the table's first wrong row is */
    public record Difference(String table, long seq) {}

    private record Filling(Checkpoint checkpoint, Instant clearedAt) {}

    private static final int BLOCKS_A_QUERY = 10_000;

    private final Database database;
    private final String set;
    private final Optional<Filling> filling;
    private final long lastSeq;
    private final KeptMonths kept;
    private final Map<ReadTable<?>, RowSums<?>> sums = new LinkedHashMap<>();
    private final IndexRows rows = new IndexRows(this::expectRow);

    /** Where the stored blocks end. That depends on how the events were written, and cannot be derived. */
    private final Deque<Long> blockEnds = new ArrayDeque<>();

    private boolean moreBlocks = true;

    public IndexCheck(Database database, String set) {
        this.database = database;
        this.set = set;
        kept = database.call(KeptMonths::read);
        filling = filling().filter(found -> new LogCheckpoints(database).contains(set, found.checkpoint()));
        lastSeq = filling.map(found -> found.checkpoint().seq()).orElse(0L);
        IndexRows.TABLES.forEach(table -> sums.put(table, new RowSums<>(table)));
    }

    private Optional<Filling> filling() {
        return database.queryOne(
                "select generation, seq, time, cleared_at from books.index_positions where set_name = ?",
                row -> new Filling(
                        new Checkpoint(row.getLong(1), row.getLong(2), ReadTables.time(row, "time")),
                        ReadTables.time(row, "cleared_at")),
                set);
    }

    public void expect(Event event) {
        if (event.seq() > lastSeq) {
            return;
        }
        if (blockEnds.isEmpty() && moreBlocks) {
            blockEnds.addAll(database.query(
                    "select last_seq from books.transaction_blocks where set_name = ? and (time, seq) >= (?, ?) order by time, seq limit ?",
                    row -> row.getLong(1),
                    set,
                    event.time(),
                    event.seq(),
                    BLOCKS_A_QUERY));
            moreBlocks = blockEnds.size() == BLOCKS_A_QUERY;
        }
        rows.add(event);
        while (!blockEnds.isEmpty() && blockEnds.getFirst() <= event.seq()) {
            blockEnds.removeFirst();
            rows.endBlock();
        }
    }

    @SuppressWarnings("unchecked") // Each table is the key of its own sums.
    private <T> void expectRow(ReadTable<T> table, Instant time, T thing) {
        if (!table.isMonthly() || kept.has(time)) {
            ((RowSums<T>) requireNonNull(sums.get(table))).expect(thing);
        }
    }

    /** To be called after the last event. An index that was emptied, or lost or gained a month meanwhile, has no differences. */
    public List<Difference> differences() {
        if (filling.isEmpty()) {
            return List.of();
        }
        rows.endBlock();
        // COPY takes no parameters.
        String ofThisSet = "set_name = '" + set.replace("'", "''") + "'";
        String stored = "%1$s and (seq <= %2$d or seq > (select seq from books.index_positions where %1$s))"
                .formatted(ofThisSet, lastSeq);
        List<Difference> differences = new ArrayList<>();
        sums.forEach((table, ofTable) -> {
            for (String pages : TableAccess.pageRanges(database, table)) {
                database.call(connection -> {
                    ofTable.addStored(connection, pages + " and " + stored + " and " + kept.holds(table));
                    return true;
                });
            }
            ofTable.unevenStretches().stream()
                    .findFirst()
                    .ifPresent(stretch -> differences.add(new Difference(table.name(), stretch * RowSums.STRETCH)));
        });
        return filling().map(Filling::clearedAt).equals(filling.map(Filling::clearedAt))
                        && kept.equals(database.call(KeptMonths::read))
                ? differences
                : List.of();
    }
}
