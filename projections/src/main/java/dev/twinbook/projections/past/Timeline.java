package dev.twinbook.projections.past;

import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** Finds times in a city's logs. A Set's time never goes backwards, so a binary search over its seqs needs no index. */
public final class Timeline {
    private record Span(long firstSeq, Position end, Instant time) {}

    private final Database database;

    public Timeline(Database database) {
        this.database = database;
    }

    /** @throws IllegalArgumentException naming the parameter */
    public static Instant parse(String parameter, String text) {
        try {
            return OffsetDateTime.parse(text.strip().replaceFirst("(?<=^.{10}) ", "T"))
                    .toInstant();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    parameter + " must be a time with its offset, such as 2026-01-31T09:00:00+08:00", e);
        }
    }

    /** The last event written at or before a time, or 0. */
    public long seqAt(String set, Instant time) {
        return lastAt(set, time, new PostgresLog(database).head(set).position().seq())
                .seq();
    }

    /** The end of the last batch written at or before a time, among those up to a seq. */
    public Position lastAt(String set, Instant time, long untilSeq) {
        Position reached = Position.START;
        for (long highest = untilSeq; reached.seq() < highest; ) {
            Span span = spanAt(set, reached.seq() + (highest - reached.seq() + 1) / 2);
            if (span.time().isAfter(time)) {
                highest = span.firstSeq() - 1;
            } else {
                reached = span.end();
            }
        }
        return reached;
    }

    public Instant timeOf(String set, long seq) {
        return spanAt(set, seq).time();
    }

    private Span spanAt(String set, long seq) {
        return database.queryOne(
                        "select first_seq, last_seq, hash, time from ledger.log where set_name = ? and last_seq >= ? order by last_seq limit 1",
                        row -> new Span(
                                row.getLong(1),
                                new Position(row.getLong(2), Hash.of(row.getBytes(3))),
                                row.getObject(4, OffsetDateTime.class).toInstant()),
                        set,
                        seq)
                .filter(span -> span.firstSeq() <= seq)
                .orElseThrow(() -> new DamagedLogException(set, seq, "no batch holds it"));
    }
}
