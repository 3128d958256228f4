package dev.twinbook.replication.projection;

import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.ledger.log.Database;

/** Says whether what a copy holds is still part of the log, which a restore or a lossy failover can cut back. */
public final class LogMarks {
    private final Database database;

    public LogMarks(Database database) {
        this.database = database;
    }

    public boolean contains(String set, Mark mark) {
        return mark.equals(Mark.START)
                || database.queryOne(
                                """
                        select generation = ? and time = ? and first_seq <= ? from ledger.log
                        where set_name = ? and last_seq >= ? order by last_seq limit 1""",
                                row -> row.getBoolean(1),
                                mark.generation(),
                                mark.time(),
                                mark.seq(),
                                set,
                                mark.seq())
                        .orElse(false);
    }

    /** @throws DamagedLogException if the head is at or past the mark, and yet no batch holds it */
    void requireNoHoleAt(String set, Mark mark) {
        boolean hole = database.queryOne("""
                select from ledger.heads head where set_name = ? and seq >= ? and coalesce(
                  (select first_seq > ? from ledger.log where set_name = head.set_name and last_seq >= ?
                    order by last_seq limit 1), true)""", row -> true, set, mark.seq(), mark.seq(), mark.seq())
                .isPresent();
        if (hole) {
            throw new DamagedLogException(set, mark.seq(), "no batch holds it");
        }
    }

    /** The last seq up to which the log surely agrees with a copy that ends at this mark. */
    public long sharedSeq(String set, Mark mark) {
        if (contains(set, mark)) {
            return mark.seq();
        }
        return database.queryOne("""
                select last_seq from ledger.log where set_name = ? and last_seq <= ? and generation = ? and time <= ?
                order by last_seq desc limit 1""", row -> row.getLong(1), set, mark.seq(), mark.generation(), mark.time())
                .orElse(0L);
    }
}
