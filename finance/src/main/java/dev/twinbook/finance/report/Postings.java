package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.past.BatchRange;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A report's entries in the order of their dates, and within a day in the order of booking. Those that go by their time
 * of booking come in that order already, so only those that have a date of their own are sorted, and merged in.
 */
final class Postings {
    private final ReportSource reading;
    private final Consumer<Posting> consumer;
    private final Comparator<Posting> order;
    private final ResultSet dated;
    private @Nullable Posting nextDated;

    private Postings(ReportSource reading, Consumer<Posting> consumer, ResultSet dated) {
        this.reading = reading;
        this.consumer = consumer;
        this.dated = dated;
        order = Comparator.comparing((Posting posting) -> posting.date(reading))
                .thenComparing(Posting::time)
                .thenComparing(posting -> Names.setOf(posting.entry().account()))
                .thenComparingLong(Posting::seq);
    }

    static void forEach(ReportSource reading, Consumer<Posting> consumer) throws SQLException {
        SqlFragment inDays = reading.stretches().stream()
                .map(SeqRange::holdsByDate)
                .reduce(SqlFragment.of("false"), (one, other) -> SqlFragment.of("? or (?)", one, other));
        // SQL does not have the order of an event's entries, but only that of each account's.
        SqlFragment sql = SqlFragment.of(
                "select * from books.entries e where ? and (?) order by effective_on, time, set_name, seq, account, version",
                reading.selection().on("e.account"),
                inDays);
        try (PreparedStatement query = sql.prepare(reading.connection());
                ResultSet dated = query.executeQuery()) {
            new Postings(reading, consumer, dated).merge();
        }
    }

    private void merge() throws SQLException {
        readDated();
        if (reading.selection().account() == null) {
            mergeLogs();
        } else {
            for (SeqRange stretch : reading.stretches()) {
                SqlFragment.of(
                                "select * from books.entries e where ? and ? order by e.time, e.version",
                                reading.selection().on("e.account"),
                                stretch.holdsByTime())
                        .forEachRow(reading.connection(), row -> emit(Posting.read(row)));
            }
        }
        while (nextDated != null) {
            consumer.accept(nextDated);
            readDated();
        }
    }

    /** The log has the entries in their order, which SQL would have to sort. */
    private void mergeLogs() throws SQLException {
        Queue<BatchRange> sets = new PriorityQueue<>(Comparator.comparing(
                BatchRange::peek, Comparator.comparing(Batch::time).thenComparing(Batch::set)));
        reading.stretches().stream()
                .map(stretch -> new BatchRange(
                        reading.log(),
                        stretch.set(),
                        stretch.start().position(),
                        stretch.end().seq()))
                .filter(BatchRange::hasNext)
                .forEach(sets::add);
        for (BatchRange set = sets.poll(); set != null; set = sets.poll()) {
            for (Event event : reading.log().batchReader().events(set.next())) {
                if (event.effectiveOn() == null || reading.by() == DateBasis.BOOKED) {
                    emitEntries(event);
                }
            }
            if (set.hasNext()) {
                sets.add(set);
            }
        }
    }

    private void emitEntries(Event event) throws SQLException {
        for (Entry entry : event.entries()) {
            if (reading.selection().covers(entry.account())) {
                emit(Posting.of(event, entry));
            }
        }
    }

    private void emit(Posting posting) throws SQLException {
        while (nextDated != null && order.compare(nextDated, posting) < 0) {
            consumer.accept(nextDated);
            readDated();
        }
        consumer.accept(posting);
    }

    private void readDated() throws SQLException {
        nextDated = dated.next() ? Posting.read(dated) : null;
    }
}
