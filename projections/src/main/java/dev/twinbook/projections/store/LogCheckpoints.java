package dev.twinbook.projections.store;

import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.sql.PreparedStatement;

/** Says whether what a copy holds is still part of the log, which a restore or a lossy failover can cut back. */
public final class LogCheckpoints {
    private final Database database;

    public LogCheckpoints(Database database) {
        this.database = database;
    }

    public boolean contains(String set, Checkpoint checkpoint) {
        return checkpoint.equals(Checkpoint.START)
                || database.queryOne(
                                """
                        select generation = ? and time = ? and first_seq <= ? from ledger.log
                        where set_name = ? and last_seq >= ? order by last_seq limit 1""",
                                row -> row.getBoolean(1),
                                checkpoint.generation(),
                                checkpoint.time(),
                                checkpoint.seq(),
                                set,
                                checkpoint.seq())
                        .orElse(false);
    }

    /**
     * Called before a store is emptied because the log lacks its checkpoint.
     *
     * @throws UnavailableException if the log may yet get that event
     * @throws DamagedLogException if the log should have it
     */
    public void requireLostForGood(String set, Checkpoint checkpoint) {
        awaitOpenCommit(set);
        if (mayBeRefilled(set, checkpoint) || contains(set, checkpoint)) {
            throw new UnavailableException("it has seq " + checkpoint.seq() + ", and is kept while the log catches up");
        }
        requireNoHoleAt(set, checkpoint);
    }

    /** A commit that waits for a synchronous standby is not visible yet, and holds the lock on the Set's head. */
    private void awaitOpenCommit(String set) {
        database.call(connection -> {
            connection.setAutoCommit(false);
            Database.execute(connection, "set local lock_timeout = '1s'");
            try (PreparedStatement lock =
                    Database.prepare(connection, "select from ledger.heads where set_name = ? for share", set)) {
                lock.execute();
            }
            connection.rollback();
            return true;
        });
    }

    /**
     * A promoted or restored database is first not trusted. Then another city refills it, and no writer has claimed it
     * yet. Events that it has really lost show by a new generation, or by a later event in their place.
     */
    private boolean mayBeRefilled(String set, Checkpoint checkpoint) {
        return database.queryOne(
                        """
                select from ledger.heads where set_name = ? and seq < ? and generation <= ?
                  and (not %s or (not alone and claimed_by is null))
                  and not exists (select from ledger.log where set_name = heads.set_name and last_seq = heads.seq and time > ?)""".formatted(PostgresLog.TRUSTED),
                        row -> true,
                        set,
                        checkpoint.seq(),
                        checkpoint.generation(),
                        checkpoint.time())
                .isPresent();
    }

    /** @throws DamagedLogException if the head is at or past the checkpoint, and yet no batch holds it */
    private void requireNoHoleAt(String set, Checkpoint checkpoint) {
        boolean hole = database.queryOne("""
                select from ledger.heads head where set_name = ? and seq >= ? and coalesce(
                  (select first_seq > ? from ledger.log where set_name = head.set_name and last_seq >= ?
                    order by last_seq limit 1), true)""", row -> true, set, checkpoint.seq(), checkpoint.seq(), checkpoint.seq())
                .isPresent();
        if (hole) {
            throw new DamagedLogException(set, checkpoint.seq(), "no batch holds it");
        }
    }

    /** The last seq up to which the log surely agrees with a copy that ends at this checkpoint. */
    public long sharedSeq(String set, Checkpoint checkpoint) {
        if (contains(set, checkpoint)) {
            return checkpoint.seq();
        }
        return database.queryOne(
                        """
                select last_seq from ledger.log where set_name = ? and last_seq <= ? and generation = ? and time <= ?
                order by last_seq desc limit 1""", row -> row.getLong(1), set, checkpoint.seq(), checkpoint.generation(), checkpoint.time())
                .orElse(0L);
    }
}
