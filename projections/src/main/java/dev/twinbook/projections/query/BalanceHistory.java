package dev.twinbook.projections.query;

import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.runtime.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An account's balance over time, read in a fixed number of index probes however many entries it has.
 *
 * @param balances oldest first
 * @param omitted which months it should cover and does not, if any
 */
public record BalanceHistory(List<Point> balances, @Nullable String omitted) {
    public record Point(Instant time, long balance) {}

    /** Each probe sorts the entries of one moment, of which a busy account has thousands. */
    private static final int INTERVALS = 60;

    private static final String LAST_ENTRY_AT_EVEN_TIMES = """
            with span as (
              select greatest(min(time), ?::timestamptz) as first, max(time) as last from books.entries
              where account = ? and %2$s)
            select distinct entry.time, entry.balance
            from span, generate_series(0, %1$d) tick, lateral (
              select time, balance from books.entries
              where account = ? and %2$s and time <= last - (last - first) * tick / %1$d
              order by time desc, version desc limit 1) entry
            order by entry.time""";

    /** The first balance is the one in force at {@code from}, or at the start of the kept months if that is later. */
    public static BalanceHistory read(Database database, String account, Instant from) {
        return KeptMonths.during(database, kept -> {
            List<Point> points = database.call(connection -> probe(connection, account, from, kept));
            boolean reachesBack = !points.isEmpty() && !points.get(0).time().isAfter(from);
            if (reachesBack || !kept.mayLackEntriesOf(database, account)) {
                return new BalanceHistory(points, null);
            }
            points.add(0, new Point(kept.since(), kept.openingBalance(database, account)));
            return new BalanceHistory(points, kept.omission(from).orElse(null));
        });
    }

    private static List<Point> probe(Connection connection, String account, Instant from, KeptMonths kept)
            throws SQLException {
        connection.setAutoCommit(false);
        // On a large table PostgreSQL may compile the query, which can take longer than the probes.
        Database.execute(connection, "set local jit = off");
        String sql = LAST_ENTRY_AT_EVEN_TIMES.formatted(INTERVALS, kept.holds(ReadTables.ENTRIES));
        List<Point> points = new ArrayList<>();
        try (PreparedStatement query = Database.prepare(connection, sql, from, account, account);
                ResultSet row = query.executeQuery()) {
            while (row.next()) {
                points.add(new Point(ReadTables.time(row, "time"), row.getLong("balance")));
            }
        }
        connection.commit();
        return points;
    }
}
