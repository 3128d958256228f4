package dev.twinbook.projections.sql;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * Which months' events have their rows. Only the oldest months can be dropped.
 *
 * @param droppedFrom the time of the first event whose rows were dropped
 * @param since the start of the first month that is kept
 */
public record KeptMonths(Instant droppedFrom, Instant since) {
    public static final KeptMonths ALL = new KeptMonths(Instant.EPOCH, Instant.EPOCH);

    /** An account's balance and version just before its first kept entry. */
    private static final String BEFORE_FIRST_KEPT = """
            select %s from (
              (select 1 as choice, version - 1 as version, balance - amount as balance from books.entries
               where account = ? and time >= ? order by time, entries.version limit 1)
              union all select 2, version, balance from books.accounts where account = ?) before
            order by choice limit 1""";

    /** No month is dropped or rebuilt until the caller's transaction ends. */
    public static KeptMonths read(Connection connection) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("select * from books.kept_months");
                ResultSet row = query.executeQuery()) {
            if (!row.next()) {
                throw new SQLException("books.kept_months has lost its row");
            }
            return new KeptMonths(ReadTables.time(row, "dropped_from"), ReadTables.time(row, "since"));
        }
    }

    /** For work in several transactions, whose result is thrown away if a month was dropped or rebuilt meanwhile. */
    public static <T> T during(Database database, Function<KeptMonths, T> work) {
        KeptMonths kept = database.call(KeptMonths::read);
        T result = work.apply(kept);
        if (!kept.equals(database.call(KeptMonths::read))) {
            throw new UnavailableException("a month of the SQL tables was dropped or rebuilt meanwhile; try again");
        }
        return result;
    }

    public boolean hasAll() {
        return equals(ALL);
    }

    /** Whether all events from this time on have their rows. */
    public boolean has(Instant time) {
        return hasAll() || !time.isBefore(since);
    }

    /** The condition that leaves out the rows of a month whose dropping is not finished. */
    public String holds(ReadTable<?> table) {
        return table.isMonthly() && !hasAll() ? "time >= '" + since + "'" : "true";
    }

    /** @throws UnavailableException naming the command that brings the rows from this time on back */
    public void require(Instant time) {
        if (!has(time)) {
            throw refusal(time);
        }
    }

    public UnavailableException refusal(Instant needed) {
        return new UnavailableException("this needs months before %s, which were dropped from the SQL tables; %s"
                .formatted(TableMonth.of(since), remedy(needed)));
    }

    /** For work that goes on without the dropped months. Empty if it has all events from this time on. */
    public Optional<String> omission(Instant needed) {
        return has(needed)
                ? Optional.empty()
                : Optional.of("months before %s were dropped from the SQL tables; to include them, %s"
                        .formatted(TableMonth.of(since), remedy(needed)));
    }

    public String remedy(Instant time) {
        return "run 'twinbook months rebuild --from %s'"
                .formatted(TableMonth.of(time.isBefore(droppedFrom) ? droppedFrom : time));
    }

    /** False only if it is sure that no entry of the account was dropped. */
    public boolean mayLackEntriesOf(Database database, String account) {
        // The opening is version 1 at most, and an entry never has the amount 0.
        return isTrueOfDropped(database, account, "version > 1 or balance <> 0");
    }

    /** The same for its entries after a version. */
    public boolean mayLackEntriesOf(Database database, String account, long afterVersion) {
        return isTrueOfDropped(database, account, "version > " + afterVersion);
    }

    /** The account's balance at the start of the first kept month. */
    public long openingBalance(Database database, String account) {
        return beforeFirstKept(database, account, "balance", row -> row.getLong(1))
                .orElse(0L);
    }

    private boolean isTrueOfDropped(Database database, String account, String condition) {
        return !hasAll()
                && beforeFirstKept(database, account, condition, row -> row.getBoolean(1))
                        .orElse(false);
    }

    private <T> Optional<T> beforeFirstKept(
            Database database, String account, String column, Database.RowMapper<T> value) {
        return database.queryOne(BEFORE_FIRST_KEPT.formatted(column), value, account, since, account);
    }

    /** The time from which an order's events must be kept for it to have them all. */
    public Instant neededByOrder(Database database, String order) {
        return hasAll()
                ? since
                : database.queryOne(
                                "select created_at from books.orders where order_name = ?",
                                row -> ReadTables.time(row, "created_at"),
                                order)
                        .orElse(since);
    }
}
