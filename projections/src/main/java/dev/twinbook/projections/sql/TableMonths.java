package dev.twinbook.projections.sql;

import dev.twinbook.projections.sql.CopyTarget.Retention;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lists and drops the months of a city's read tables, while they are written and read. */
public final class TableMonths {
    /** @param bytes of its partitions with their indexes */
    public record Month(String month, boolean dropped, long bytes) {}

    private record Span(Instant first, Instant last) {}

    static final List<CopyTarget> TARGETS = Stream.concat(
                    HistoryRows.TARGETS.stream(), IndexRows.TABLES.stream().map(ReadTable::target))
            .toList();

    private static final Duration LOCK_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(3);
    private static final Set<String> LOCK_FAILURES = Set.of("55P03", "40P01");

    private final Database database;

    public TableMonths(Database database) {
        this.database = database;
    }

    /** From the first event that the tables were given to the last. */
    public List<Month> list() {
        KeptMonths kept = database.call(KeptMonths::read);
        List<Month> months = new ArrayList<>();
        span().ifPresent(span -> {
            for (TableMonth month = TableMonth.of(span.first());
                    !month.start().isAfter(span.last());
                    month = month.plus(1)) {
                months.add(new Month(month.toString(), !kept.has(month.start()), bytes(month)));
            }
        });
        return months;
    }

    private Optional<Span> span() {
        return database.queryOne("""
                select min(first.time) as first, max(positions.time) as last from books.positions, lateral (
                  select time from ledger.log where set_name = positions.set_name order by last_seq limit 1) first
                where positions.seq > 0 having count(*) > 0""", row -> new Span(ReadTables.time(row, "first"), ReadTables.time(row, "last")));
    }

    private long bytes(TableMonth month) {
        return database.queryOne(
                        "select sum(pg_total_relation_size(to_regclass(name))) from unnest(?::text[]) name",
                        row -> row.getLong(1),
                        (Object) partitions(month).toArray(String[]::new))
                .orElse(0L);
    }

    private static Stream<String> partitions(TableMonth month) {
        return tables(Retention.PARTITIONED).map(month::partitionOf);
    }

    static Stream<String> tables(Retention retention) {
        return TARGETS.stream()
                .filter(target -> target.retention() == retention)
                .map(CopyTarget::table);
    }

    /**
     * Drops every month before this one. Readers are told first, so a drop that is cut short leaves only unused rows, and
     * the next drop removes them.
     *
     * @throws IllegalArgumentException if the month of the newest event is among them
     */
    public void dropBefore(TableMonth first, Progress progress) {
        Span span = span().orElseThrow(() -> new IllegalArgumentException("the SQL tables are empty"));
        if (first.start().isAfter(span.last())) {
            throw new IllegalArgumentException("the newest month cannot be dropped, so before must be %s or earlier"
                    .formatted(TableMonth.of(span.last())));
        }
        if (!span.first().isBefore(first.start())) {
            return;
        }
        transaction(connection -> {
            lock(connection, "books.kept_months", progress);
            return Database.execute(
                    connection,
                    "update books.kept_months set dropped_from = ?, since = greatest(since, ?)",
                    span.first(),
                    first.start());
        });
        for (TableMonth month = TableMonth.of(span.first());
                month.name().isBefore(first.name());
                month = month.plus(1)) {
            progress.at("dropping " + month, 0, 0);
            remove(month, progress);
        }
    }

    /** Each transaction first makes sure that the month has not been rebuilt meanwhile. */
    private void remove(TableMonth month, Progress progress) {
        for (String table : tables(Retention.PARTITIONED).toList()) {
            transaction(connection -> {
                if (!KeptMonths.read(connection).has(month.start()) && bytes(month) > 0) {
                    lock(connection, "only " + table, progress);
                    Database.execute(connection, "drop table if exists " + month.partitionOf(table));
                }
                return true;
            });
        }
        transaction(connection -> {
            if (!KeptMonths.read(connection).has(month.start())) {
                deleteRows(connection, Retention.DELETED, month);
                // In the last time zones, the last day of this month begins within the next.
                Database.execute(
                        connection,
                        "delete from books.day_sums where set_name = any(array(select set_name from books.positions)) and day < ?",
                        month.name().atEndOfMonth());
            }
            return true;
        });
    }

    static void deleteRows(Connection connection, Retention retention, TableMonth month) throws SQLException {
        for (String table : tables(retention).toList()) {
            Database.execute(
                    connection, "delete from " + table + " where time >= ? and time < ?", month.start(), month.end());
        }
    }

    /** Others wait behind a request for an exclusive lock, so each try is short. */
    static void lock(Connection connection, String table, Progress progress) throws SQLException {
        MonotonicTime deadline = MonotonicTime.in(LOCK_TIMEOUT);
        Savepoint before = connection.setSavepoint();
        while (true) {
            try {
                Database.execute(
                        connection,
                        "set local lock_timeout = '1500ms'; lock table " + table + " in access exclusive mode");
                return;
            } catch (SQLException e) {
                if (!LOCK_FAILURES.contains(e.getSQLState())) {
                    throw e;
                }
                connection.rollback(before);
                if (deadline.hasPassed()) {
                    throw new UnavailableException(
                            "a long query keeps the SQL tables locked; run this again when it has ended", e);
                }
                Waiting.pause(BETWEEN_TRIES, progress);
            }
        }
    }

    private void transaction(Database.SqlWork<?> work) {
        database.call(connection -> {
            connection.setAutoCommit(false);
            work.on(connection);
            connection.commit();
            return true;
        });
    }
}
