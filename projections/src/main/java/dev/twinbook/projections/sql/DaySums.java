package dev.twinbook.projections.sql;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.YieldingStatement;
import dev.twinbook.runtime.job.Progress;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * One Set's debits and credits by effective day and account. The table {@code day_sums} holds them up to some event, and
 * the entries after that are summed when they are read. So the projection writes nothing for them, and the table may be
 * emptied at any time.
 */
public record DaySums(LogReader log, String set) {
    record Summed(long seq, ZoneId zone) {}

    /** A step writes each active account's row once, so one large step costs far less than many small ones. */
    private static final long EVENTS_A_STEP = 5_500_000;

    private static final long EVENTS_A_CHECK = 100_000;
    private static final String LOCK_KEY = "hashtextextended('day_sums ' || ?, 0)";

    /** Forgets the sums. Whoever changes or deletes a Set's entries calls this in the same transaction. */
    public static void clear(Connection connection, String set) throws SQLException {
        try (PreparedStatement lock =
                Database.prepare(connection, "select pg_advisory_xact_lock(" + LOCK_KEY + ")", set)) {
            lock.execute();
        }
        Database.execute(connection, "delete from books.day_sum_positions where set_name = ?", set);
        Database.execute(connection, "delete from books.day_sums where set_name = ?", set);
    }

    /** The last event that the table holds. */
    public long seq(Connection connection) throws SQLException {
        return summed(connection).map(Summed::seq).orElse(0L);
    }

    private Optional<Summed> summed(Connection connection) throws SQLException {
        return summed(connection, set);
    }

    static Optional<Summed> summed(Connection connection, String set) throws SQLException {
        try (PreparedStatement query = Database.prepare(
                        connection, "select seq, zone from books.day_sum_positions where set_name = ?", set);
                ResultSet row = query.executeQuery()) {
            return row.next() ? Optional.of(new Summed(row.getLong(1), ZoneId.of(row.getString(2)))) : Optional.empty();
        }
    }

    /**
     * Adds the next entries to the table, in one transaction.
     *
     * @param mustYield whether to give the step up
     * @return false if there are none, if someone else is changing the sums, or if the step was given up
     */
    public boolean advance(Database database, ZoneId zone, BooleanSupplier mustYield) {
        return database.call(connection -> {
            connection.setAutoCommit(false);
            if (!isTrue(connection, "select pg_try_advisory_xact_lock(" + LOCK_KEY + ")", set)) {
                return false;
            }
            long from = seq(connection);
            long to = Math.min(
                    from + EVENTS_A_STEP,
                    ReadTables.checkpoint(connection, set)
                            .orElse(Checkpoint.START)
                            .seq());
            if (to <= from) {
                return false;
            }
            Database.execute(
                    connection,
                    "set local jit = off; set local work_mem = '64MB'; set local idle_in_transaction_session_timeout = '15s'");
            try (PreparedStatement add = Database.prepare(connection, """
                    insert into books.day_sums as stored select ?, day, account, sum(debit), sum(credit) from (%s) e
                    group by day, account order by day, account on conflict (set_name, day, account)
                    do update set debit = stored.debit + excluded.debit, credit = stored.credit + excluded.credit""".formatted(entries(from, to, zone)), set)) {
                if (!YieldingStatement.execute(add, mustYield)) {
                    return false;
                }
            }
            Database.execute(connection, """
                    insert into books.day_sum_positions values (?, ?, ?)
                    on conflict (set_name) do update set seq = excluded.seq""", set, to, zone.getId());
            connection.commit();
            return true;
        });
    }

    /**
     * A query of {@code day}, {@code account}, {@code debit} and {@code credit} for the events up to a seq, in which one
     * day and account may have several rows. It must run in the same snapshot as this call.
     */
    public String upTo(Connection connection, long seq, ZoneId zone) throws SQLException {
        Summed summed = summed(connection).orElse(new Summed(0, zone));
        if (!summed.zone().getRules().equals(zone.getRules())) {
            return entries(0, seq, zone);
        }
        return stored() + " union all "
                + (summed.seq() <= seq
                        ? entries(summed.seq(), seq, zone)
                        : "select day, account, -debit, -credit from (" + entries(seq, summed.seq(), zone) + ") later");
    }

    /**
     * Whether the table agrees with the entries on the days of the kept months. They are read in steps, so that no query or snapshot lasts long.
     *
     * @param progress is told after each step, and may slow the check down
     */
    public boolean isRight(Database database, Progress progress) {
        KeptMonths kept = database.call(KeptMonths::read);
        record Table(Summed summed, BigDecimal checksum) {}
        Table table = database.call(connection -> {
            connection.setAutoCommit(false);
            Database.execute(connection, "set transaction isolation level repeatable read");
            return new Table(
                    summed(connection).orElse(new Summed(0, ZoneOffset.UTC)), checksum(connection, stored(), kept));
        });
        long last = table.summed().seq();
        BigDecimal expected = BigDecimal.ZERO;
        for (long seq = 0; seq < last; seq += EVENTS_A_CHECK) {
            String step = entries(
                    seq, Math.min(last, seq + EVENTS_A_CHECK), table.summed().zone());
            expected = expected.add(database.call(connection -> checksum(connection, step, kept)));
            progress.at("checking the day sums of " + set, seq, last);
        }
        // Sums that were cleared meanwhile have been compared with entries that were changing.
        return expected.compareTo(table.checksum()) == 0
                || database.call(this::seq) < last
                || !kept.equals(database.call(KeptMonths::read));
    }

    /** The same however the rows are grouped, and different if an amount has another day, account or side. */
    private static BigDecimal checksum(Connection connection, String rows, KeptMonths kept) throws SQLException {
        try (PreparedStatement query = Database.prepare(
                        connection,
                        """
                        select coalesce(sum(hashtextextended(account, 2 * (day - date 'epoch'))::numeric * debit
                          + hashtextextended(account, 2 * (day - date 'epoch') + 1)::numeric * credit), 0)
                        from (%s) summed where day >= ?""".formatted(rows),
                        kept.hasAll()
                                ? LocalDate.MIN
                                : TableMonth.of(kept.since()).name().atDay(1));
                ResultSet row = query.executeQuery()) {
            row.next();
            return row.getBigDecimal(1);
        }
    }

    private String stored() {
        return "select day, account, debit, credit from books.day_sums where " + ofThisSet();
    }

    /** The same columns, for the entries after one seq, up to and with another. */
    public String entries(long after, long upTo, ZoneId zone) {
        Instant last = upTo > after ? timeOf(upTo) : Instant.EPOCH;
        Instant first = upTo > after ? timeOf(after + 1) : last;
        LocalDate firstDay = LocalDate.ofInstant(first, zone);
        // Java says where the days begin, since PostgreSQL reads some names of zones differently.
        String dayStarts = firstDay.datesUntil(LocalDate.ofInstant(last, zone).plusDays(1))
                .map(day -> day.atStartOfDay(zone).toInstant().toString())
                .collect(Collectors.joining(",", "'{", "}'::timestamptz[]"));
        return """
                select coalesce(effective_on, date '%s' + (width_bucket(time, %s) - 1)) as day, account,
                  greatest(-amount, 0) as debit, greatest(amount, 0) as credit
                from books.entries where %s and time between '%s' and '%s' and seq > %s and seq <= %s""".formatted(firstDay, dayStarts, ofThisSet(), first, last, after, upTo);
    }

    private Instant timeOf(long seq) {
        return log.batchAt(set, seq)
                .map(Batch::time)
                .orElseThrow(() -> new UnavailableException(
                        "this city's log lacks seq " + seq + " of the Set " + set + ", which its SQL tables have"));
    }

    private String ofThisSet() {
        return "set_name = '" + set.replace("'", "''") + "'";
    }

    private static boolean isTrue(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement query = Database.prepare(connection, sql, parameters);
                ResultSet row = query.executeQuery()) {
            return row.next() && row.getBoolean(1);
        }
    }
}
