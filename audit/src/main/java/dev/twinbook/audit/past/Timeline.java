package dev.twinbook.audit.past;

import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.PostgresLog;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** Finds times in a city's logs. A Set's time never goes backwards, so a binary search over its seqs needs no index. */
public final class Timeline {
    private record Span(long firstSeq, long lastSeq, Instant time) {}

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
        long reached = 0;
        long highest = new PostgresLog(database).head(set).position().seq();
        while (reached < highest) {
            long middle = reached + (highest - reached + 1) / 2;
            Span span = spanAt(set, middle);
            if (span.time().isAfter(time)) {
                highest = span.firstSeq() - 1;
            } else {
                reached = span.lastSeq();
            }
        }
        return reached;
    }

    Instant timeOf(String set, long seq) {
        return spanAt(set, seq).time();
    }

    private Span spanAt(String set, long seq) {
        return database.queryOne(
                        "select first_seq, last_seq, time from ledger.log where set_name = ? and last_seq >= ? order by last_seq limit 1",
                        row -> new Span(
                                row.getLong(1),
                                row.getLong(2),
                                row.getObject(3, OffsetDateTime.class).toInstant()),
                        set,
                        seq)
                .filter(span -> span.firstSeq() <= seq)
                .orElseThrow(() -> new DamagedLogException(set, seq, "no batch holds it"));
    }
}
