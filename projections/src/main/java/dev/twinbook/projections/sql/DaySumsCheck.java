package dev.twinbook.projections.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.ThreadLocalRandom;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Compares one Set's day sums with the events of its log, which spares PostgreSQL a pass over all entries. Both sides
 * add up each amount times a hash of its account, day and side, so it does not matter how the amounts are grouped.
 */
public final class DaySumsCheck {
    private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
    private static final int ROWS_A_FETCH = 10_000;

    private final long seed = ThreadLocalRandom.current().nextLong();
    private final DaySums.Summed summed;
    private long stored;
    private long expected;
    private boolean hasOddAmounts;
    private long reachedSeq;
    private Instant time = Instant.MIN;
    private LocalDate dayOfTime = LocalDate.EPOCH;

    public DaySumsCheck(Database database, String set) {
        summed = new TableAccess(database, set).snapshot((connection, checkpoint) -> {
            readStored(connection, set);
            return DaySums.summed(connection, set).orElse(new DaySums.Summed(0, ZoneOffset.UTC));
        });
    }

    private void readStored(Connection connection, String set) throws SQLException {
        String sql = "select account, day - date 'epoch', debit, credit from books.day_sums where set_name = ?";
        try (PreparedStatement query = Database.prepare(connection, sql, set)) {
            query.setFetchSize(ROWS_A_FETCH);
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) {
                    stored += weighed(row.getString(1), row.getLong(2), true, amount(row, 3))
                            + weighed(row.getString(1), row.getLong(2), false, amount(row, 4));
                }
            }
        }
    }

    private long amount(ResultSet row, int column) throws SQLException {
        try {
            return Long.parseLong(row.getString(column));
        } catch (NumberFormatException tooLargeOrNotWhole) {
            hasOddAmounts = true;
            return 0;
        }
    }

    public void expect(Event event) {
        if (event.seq() > summed.seq()) {
            return;
        }
        reachedSeq = event.seq();
        if (!event.time().equals(time)) {
            time = event.time();
            dayOfTime = LocalDate.ofInstant(time, summed.zone());
        }
        long day = (event.effectiveOn() == null ? dayOfTime : event.effectiveOn()).toEpochDay();
        for (Entry entry : event.entries()) {
            expected += weighed(entry.account(), day, entry.amount() < 0, Math.abs(entry.amount()));
        }
    }

    /** The factor is odd, so that no single wrong amount is lost in the overflow. */
    private long weighed(String account, long day, boolean debit, long amount) {
        byte[] name = account.getBytes(UTF_8);
        return amount * (HASH.hash(name, 0, name.length, seed + 2 * day + (debit ? 1 : 0)) | 1);
    }

    /** To be called after the last event. False also where a sum is too large to be compared so. */
    public boolean agreesWithTheLog() {
        return !hasOddAmounts && reachedSeq == summed.seq() && stored == expected;
    }
}
