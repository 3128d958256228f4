package dev.twinbook.replication.failover;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.BatchReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Event;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** The batches that one city took out of a Set's log when a loss was accepted. They are kept for good. */
public final class SetAside {
    /**
     * @param events how many of that Set this city has set aside
     * @param generation the latest that any of them is from
     */
    public record Count(String set, long events, long generation) {
        public static long total(Collection<Count> counts) {
            return counts.stream().mapToLong(Count::events).sum();
        }
    }

    private static final String NEXT = """
            select %s from ledger.set_aside where set_name = ? and last_seq >= ? and first_seq <= ?
            and (generation, last_seq, hash) > (?, ?, ?)
            order by generation, last_seq, hash limit 16""".formatted(PostgresLog.COLUMNS);

    private final Database database;
    private final BatchReader reader;

    public SetAside(Database database) {
        this.database = database;
        reader = new PostgresLog(database).batchReader();
    }

    public List<Count> counts() {
        return database.query(
                "select set_name, sum(last_seq - first_seq + 1), max(generation) from ledger.set_aside group by 1 order by 1",
                row -> new Count(row.getString(1), row.getLong(2), row.getLong(3)));
    }

    /** The first events after a generation and a seq. */
    List<Event> page(String set, long generation, long seq, int limit) {
        String sql = "select " + PostgresLog.COLUMNS + " from ledger.set_aside"
                + " where set_name = ? and (generation, last_seq) > (?, ?) order by generation, last_seq, hash limit ?";
        return database.query(sql, PostgresLog::batch, set, generation, seq, limit).stream()
                .flatMap(batch -> reader.events(batch).stream())
                .filter(event -> event.generation() > generation || event.seq() > seq)
                .limit(limit)
                .toList();
    }

    /** Passes on each batch's events, oldest first. */
    public void forEachBatch(String set, Consumer<List<Event>> consumer) {
        forEachBatch(set, 0, Long.MAX_VALUE, consumer);
    }

    /** The same for the batches with a seq in a range, in any generation. */
    void forEachBatch(String set, long firstSeq, long lastSeq, Consumer<List<Event>> consumer) {
        List<Batch> page = database.query(NEXT, PostgresLog::batch, set, firstSeq, lastSeq, 0, 0, new byte[0]);
        while (!page.isEmpty()) {
            for (Batch batch : page) {
                batch.requireIntact();
                consumer.accept(reader.events(batch));
            }
            Batch last = page.get(page.size() - 1);
            page = database.query(
                    NEXT,
                    PostgresLog::batch,
                    set,
                    firstSeq,
                    lastSeq,
                    last.generation(),
                    last.lastSeq(),
                    last.hash().bytes());
        }
    }
}
