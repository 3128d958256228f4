package dev.twinbook.finance.report;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.sql.TableMonth;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One Set's events after one batch, up to and with another. Seqs decide what it holds; times only lead to the indexes.
 * By effective date, an event that has an {@code effective_on} goes by that instead, if its seq is at most
 * {@code latestSeq}.
 */
record SeqRange(String set, Edge start, Edge end, Days days, DateBasis by, long latestSeq) {
    /** The end of a batch, and its time. */
    record Edge(Position position, Instant time) {
        static final Edge START = new Edge(Position.START, Instant.EPOCH);

        long seq() {
            return position.seq();
        }

        /**
         * The balance of the account {@code a}; null before its first entry. Without an entry in the edge's month, it is
         * worked out from the next entry, since earlier months may be many, or dropped.
         */
        private SqlFragment balance() {
            return seq() == 0
                    ? SqlFragment.of("null::bigint")
                    : SqlFragment.of("""
                    coalesce(
                      (select balance from books.entries last
                       where last.account = a.account and last.time between ? and ? and last.seq <= ?
                         and last.time >= (select since from books.kept_months)
                       order by last.time desc, last.version desc limit 1),
                      (select worked_out from (select coalesce(
                         (select balance - amount from books.entries next
                          where next.account = a.account and next.time >= ? and next.seq > ?
                          order by next.time, next.version limit 1), a.balance) as worked_out offset 0) later
                       where worked_out <> 0 or exists (
                         select from books.entries earlier where earlier.account = a.account and earlier.time < ?)))""", monthStart(), time, seq(), time, seq(), monthStart());
        }

        private Instant monthStart() {
            return TableMonth.of(time).start();
        }
    }

    /** The balance of the account {@code a} before the first day; null before its first entry. */
    SqlFragment opening() {
        return balance(start, days.from() == null ? null : days.from().minusDays(1));
    }

    /** The same after the last day. */
    SqlFragment closing() {
        return balance(end, days.to());
    }

    /** The booked balance, corrected by the entries that were booked on one side of the edge and dated on the other. */
    private SqlFragment balance(Edge edge, @Nullable LocalDate day) {
        if (by == DateBasis.BOOKED || day == null) {
            return edge.balance();
        }
        return SqlFragment.of("""
                (select coalesce(booked + moved, booked, moved) from (select ? as booked,
                  (select sum(case when d.effective_on <= ? then d.amount else -d.amount end) from books.entries d
                   where d.account = a.account and d.effective_on is not null and d.seq <= ?
                     and (d.effective_on <= ?) <> (d.seq <= ?)) as moved offset 0) parts)""", edge.balance(), day, latestSeq, day, edge.seq());
    }

    /** Whether it holds the row {@code e}. */
    SqlFragment holds() {
        return SqlFragment.of("((?) or (?))", holdsByTime(), holdsByDate());
    }

    /** Whether it holds the row {@code e} because of when that was booked. */
    SqlFragment holdsByTime() {
        return by == DateBasis.BOOKED ? booked() : SqlFragment.of("e.effective_on is null and ?", booked());
    }

    /** Whether it holds the row {@code e} because of the date that its command gave. */
    SqlFragment holdsByDate() {
        return by == DateBasis.BOOKED
                ? SqlFragment.of("false")
                : SqlFragment.of(
                        "e.set_name = ? and e.effective_on between ? and ? and e.seq <= ?",
                        set,
                        // The driver sends these two as infinities.
                        requireNonNullElse(days.from(), LocalDate.MIN),
                        requireNonNullElse(days.to(), LocalDate.MAX),
                        latestSeq);
    }

    private SqlFragment booked() {
        return SqlFragment.of(
                "e.set_name = ? and e.time between ? and ? and e.seq > ? and e.seq <= ?",
                set,
                start.time,
                end.time,
                start.seq(),
                end.seq());
    }
}
