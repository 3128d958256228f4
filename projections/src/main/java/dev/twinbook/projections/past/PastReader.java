package dev.twinbook.projections.past;

import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * An account or order as it stood after any event. The answer is always a snapshot from the log. The SQL tables only say
 * where to look, so without them it is slower and just as exact. Its calls block.
 */
public final class PastReader {
    /**
     * What the tables know of a name up to a seq.
     *
     * @param checkpoint how far they have got
     * @param seq of the last event that they list for it, or 0
     * @param lastVersion the one before the next that they list
     */
    private record Hint(Checkpoint checkpoint, long seq, long lastVersion) {}

    private static final Hint NO_HINT = new Hint(Checkpoint.START, 0, 0);

    // One statement, and so one snapshot. Holds and freezes make no entry, but they leave a gap in the versions.
    private static final String ACCOUNT_HINT = """
            with asked (name, set_name, seq, time) as (values (?::text collate "C", ?::text, ?::bigint, ?::timestamptz))
            select mark.generation, mark.seq, mark.time,
              (select seq from books.entries where account = name and time <= asked.time and seq <= asked.seq
                order by time desc, version desc limit 1),
              coalesce(
                (select version - 1 from books.entries where account = name and time >= asked.time and seq > asked.seq
                  order by time, version limit 1),
                (select version from books.accounts where account = name))
            from asked join books.positions mark using (set_name)""";

    private static final String ORDER_HINT = """
            with asked (name, set_name, seq, time) as (values (?::text collate "C", ?::text, ?::bigint, ?::timestamptz))
            select mark.generation, mark.seq, mark.time,
              (select max(seq) from books.order_events where order_name = name and seq <= asked.seq),
              coalesce(
                (select min(version) - 1 from books.order_events where order_name = name and seq > asked.seq),
                (select version from books.orders where order_name = name))
            from asked join books.positions mark using (set_name)""";

    private final Database database;
    private final LogReader log;
    private final Timeline timeline;

    public PastReader(Database database) {
        this.database = database;
        log = new PostgresLog(database);
        timeline = new Timeline(database);
    }

    /** @param seq one that this city's log has, or 0 */
    public Optional<Account> account(String name, long seq) {
        return find(EntityType.ACCOUNTS, Account::version, ACCOUNT_HINT, name, seq);
    }

    /** @param seq one that this city's log has, or 0 */
    public Optional<Order> order(String name, long seq) {
        return find(EntityType.ORDERS, Order::version, ORDER_HINT, name, seq);
    }

    private <T> Optional<T> find(
            EntityType<T> entityType, ToLongFunction<T> version, String hintSql, String name, long seq) {
        if (seq == 0) {
            return Optional.empty();
        }
        SnapshotSearch<T> search = new SnapshotSearch<>(log, entityType, version, name);
        Hint hint = hint(hintSql, name, seq);
        long known = Math.min(seq, hint.checkpoint().seq());
        return search.last(known, seq, 0).or(() -> {
            if (hint.seq() == 0 && hint.lastVersion() == 0) {
                return Optional.empty();
            }
            Optional<T> listed = search.at(hint.seq());
            if (listed.isEmpty()) {
                return search.last(0, known, hint.lastVersion());
            }
            return version.applyAsLong(listed.get()) == hint.lastVersion()
                    ? listed
                    : search.last(hint.seq(), known, hint.lastVersion()).or(() -> listed);
        });
    }

    private Hint hint(String sql, String name, long seq) {
        String set = Names.setOf(name);
        return database.queryOne(
                        sql,
                        row -> new Hint(
                                new Checkpoint(
                                        row.getLong(1),
                                        row.getLong(2),
                                        row.getObject(3, OffsetDateTime.class).toInstant()),
                                row.getLong(4),
                                row.getLong(5)),
                        name,
                        set,
                        seq,
                        timeline.timeOf(set, seq))
                .filter(hint -> new LogCheckpoints(database).contains(set, hint.checkpoint()))
                .orElse(NO_HINT);
    }
}
