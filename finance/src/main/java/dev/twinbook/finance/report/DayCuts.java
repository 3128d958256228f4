package dev.twinbook.finance.report;

import dev.twinbook.finance.report.SeqRange.Edge;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.projections.cut.CityBooks;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Turns days into cuts. One day ends at the cut where the next begins, so each event lies in exactly one. */
public final class DayCuts {

    private static final Cut BEGINNING = new Cut(new TreeMap<>());
    private static final Duration COPY_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration TABLE_TIMEOUT = Duration.ofSeconds(30);
    private static final int REMEMBERED = 64;

    private final CityBooks books;
    private final Timeline timeline;
    private final Cuts cuts;
    private final ToLongFunction<String> furthestSeq;
    private final Supplier<Map<Instant, Cut>> fixed;
    private final Deque<Cut> recent = new ConcurrentLinkedDeque<>();

    /**
     * @param furthestSeq how far a Set's log is known to go in any city
     * @param fixed the cuts at which closed days begin and end
     */
    public DayCuts(CityBooks books, Cuts cuts, ToLongFunction<String> furthestSeq, Supplier<Map<Instant, Cut>> fixed) {
        this.books = books;
        this.timeline = new Timeline(books.database());
        this.cuts = cuts;
        this.furthestSeq = furthestSeq;
        this.fixed = fixed;
    }

    /** Whether this city's logs caught up with the other cities'. It gives up soon on one that stands still. */
    public boolean awaitLogs(Progress progress) {
        return books.allSets().stream().allMatch(set -> awaitLog(set, furthestSeq.applyAsLong(set), progress));
    }

    private boolean awaitLog(String set, long seq, Progress progress) {
        return Waiting.untilReached("the log of " + set, () -> books.headSeq(set), seq, COPY_TIMEOUT, progress);
    }

    /** By the time of booking. */
    public Period period(Days days, Progress progress) {
        return period(days, DateBasis.BOOKED, progress);
    }

    /**
     * Returns once the SQL tables hold the whole period.
     *
     * @throws UnavailableException if they stand still before its end
     */
    public Period period(Days days, DateBasis by, Progress progress) {
        awaitLogs(progress);
        Map<Instant, Cut> closed = fixed.get();
        Cut now = ofBooks(cuts.now(progress));
        Cut end = days.end().map(time -> at(time, now, closed, progress)).orElse(now);
        Cut latest = by == DateBasis.EFFECTIVE ? now : end;
        awaitTables(latest, progress);
        Cut start = days.start().map(time -> at(time, end, closed, progress)).orElse(BEGINNING);
        return new Period(days, by, start, end, latest);
    }

    private Cut ofBooks(Cut cut) {
        SortedMap<String, Position> ends = new TreeMap<>();
        books.bookSets().forEach(set -> ends.put(set, cut.end(set)));
        return new Cut(ends);
    }

    /** The latest consistent cut before a time, within one that is consistent. */
    private Cut at(Instant time, Cut latest, Map<Instant, Cut> closed, Progress progress) {
        Cut stored = closed.get(time);
        if (stored != null) {
            stored.ends().forEach((set, end) -> {
                if (!awaitLog(set, end.seq(), progress) || !books.log().holds(set, end)) {
                    throw new UnavailableException("a day was closed at seq " + end.seq() + " of the Set " + set
                            + ", and this city's log lacks that batch");
                }
            });
            return stored;
        }
        SortedMap<String, Position> ends = new TreeMap<>();
        latest.ends()
                .forEach((set, end) -> ends.put(set, inLog(() -> timeline.lastAt(set, time.minusNanos(1), end.seq()))));
        Cut bounds = new Cut(ends);
        if (bounds.equals(latest) || !moneyCrossesSets(bounds, progress)) {
            return bounds;
        }
        Cut earlier = Stream.concat(recent.stream(), closed.values().stream())
                .filter(known -> known.ofBooks().stream()
                        .allMatch(end -> end.seq() <= bounds.end(end.set()).seq()))
                .max(Comparator.comparingLong(Cut::events))
                .orElse(BEGINNING);
        Cut cut = cuts.within(bounds, earlier, progress);
        recent.remove(cut);
        recent.addLast(cut);
        if (recent.size() > REMEMBERED) {
            recent.pollFirst();
        }
        return cut;
    }

    /** Where none ever has, any ends agree, and no log needs to be read. */
    private boolean moneyCrossesSets(Cut bounds, Progress progress) {
        awaitTables(bounds, progress);
        return books.database()
                .queryOne("select from books.accounts where account like 'sys.clearing.%' limit 1", row -> true)
                .isPresent();
    }

    private static <T> T inLog(Supplier<T> search) {
        try {
            return search.get();
        } catch (DamagedLogException e) {
            throw new UnavailableException(e.getMessage() + "; run 'twinbook audit'", e);
        }
    }

    SeqRange stretch(Period period, String set) {
        Edge start = edge(set, period.start().end(set));
        Edge end = edge(set, period.end().end(set));
        return new SeqRange(
                set,
                start.seq() < end.seq() ? start : end,
                end,
                period.days(),
                period.by(),
                period.latest().end(set).seq());
    }

    /** The cut that a report states: the period's end, or in a Set with later entries that were dated back, the last of those. */
    public Cut statedCut(Period period) {
        LocalDate lastDay = period.days().to();
        if (period.by() == DateBasis.BOOKED || lastDay == null) {
            return period.end();
        }
        SortedMap<String, Position> ends = new TreeMap<>(period.end().ends());
        ends.replaceAll((set, end) -> books.database()
                .queryOne(
                        """
                        select max(seq) from books.entries
                        where effective_on <= ? and set_name = ? and seq > ? and seq <= ? having count(*) > 0""",
                        row -> row.getLong(1),
                        lastDay,
                        set,
                        end.seq(),
                        period.latest().end(set).seq())
                .flatMap(seq -> inLog(() -> books.log().batchAt(set, seq)))
                .map(Batch::end)
                .orElse(end));
        return new Cut(ends);
    }

    private Edge edge(String set, Position position) {
        return position.seq() == 0 ? Edge.START : new Edge(position, inLog(() -> timeline.timeOf(set, position.seq())));
    }

    private void awaitTables(Cut cut, Progress progress) {
        for (Cut.End end : cut.ofBooks()) {
            TableAccess tables = new TableAccess(books.database(), end.set());
            if (!Waiting.untilReached(
                    "the SQL tables of " + end.set(),
                    () -> seqOf(end.set(), tables.checkpoint()),
                    end.seq(),
                    TABLE_TIMEOUT,
                    progress)) {
                throw lagging(end.set(), end.seq());
            }
        }
    }

    /** How far the tables go as a transaction sees them. A rebuild may have emptied them since they were waited for. */
    long requireTables(Connection connection, SeqRange stretch) throws SQLException {
        long seq = seqOf(stretch.set(), ReadTables.checkpoint(connection, stretch.set()));
        if (seq < stretch.latestSeq()) {
            throw lagging(stretch.set(), stretch.latestSeq());
        }
        return seq;
    }

    private long seqOf(String set, Optional<Checkpoint> mark) {
        return mark.filter(found -> books.checkpoints().contains(set, found))
                .orElse(Checkpoint.START)
                .seq();
    }

    private static UnavailableException lagging(String set, long seq) {
        return new UnavailableException(
                "the SQL tables have not reached seq " + seq + " of the Set " + set + "; see 'twinbook status'");
    }
}
