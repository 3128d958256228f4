package dev.twinbook.finance.report;

import dev.twinbook.ledger.log.Position;
import java.time.Instant;

/** One Set's events after one batch, up to and with another. Seqs decide what it holds; times only lead to the indexes. */
record SeqRange(String set, Edge start, Edge end) {
    /** The end of a batch, and its time. */
    record Edge(Position position, Instant time) {
        static final Edge START = new Edge(Position.START, Instant.EPOCH);

        long seq() {
            return position.seq();
        }

        /** The balance of the account {@code a}; null before its first entry. */
        SqlFragment balance() {
            return seq() == 0 ? SqlFragment.of("null::bigint") : SqlFragment.of("""
                    (select balance from books.entries last
                     where last.account = a.account and last.time <= ? and last.seq <= ?
                     order by last.time desc, last.version desc limit 1)""", time, seq());
        }
    }

    /** Whether it holds the row {@code e}. */
    SqlFragment holds() {
        return SqlFragment.of(
                "e.set_name = ? and e.time between ? and ? and e.seq > ? and e.seq <= ?",
                set,
                start.time,
                end.time,
                start.seq(),
                end.seq());
    }
}
