package dev.twinbook.finance.report;

import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.projections.cut.CityBooks;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Keeps {@link DaySums} near the end of each Set. While a Set is busy it waits, so that payments keep their rate. */
public final class DaySummer implements Runnable {
    public static final Duration INTERVAL = Duration.ofSeconds(2);

    /** So few events are summed quickly enough by the report that needs them. */
    private static final long MIN_BACKLOG = 20_000;

    private static final long MAX_BACKLOG = 5_000_000;
    private static final long BUSY_EVENTS_AN_INTERVAL = 2_000;

    private final CityBooks books;
    private final ZoneId zone;
    private final Map<String, Long> lastHeads = new HashMap<>();

    public DaySummer(CityBooks books, ZoneId zone) {
        this.books = books;
        this.zone = zone;
    }

    @Override
    public void run() {
        Map<String, LogHead> heads = books.log().heads();

        for (String set : books.bookSets()) {
            LogHead found = heads.get(set);
            long head = found == null ? 0 : found.position().seq();
            if (head < MIN_BACKLOG) {
                continue;
            }
            DaySums sums = new DaySums(books.log(), set);
            boolean busy = head - lastHeads.getOrDefault(set, head) >= BUSY_EVENTS_AN_INTERVAL;
            long backlog = head - books.database().call(sums::seq);
            if (backlog >= MAX_BACKLOG) {
                sums.advance(books.database(), zone, () -> false);
            } else if (backlog >= MIN_BACKLOG && !busy) {
                sums.advance(books.database(), zone, becomesBusy(set, head));
            }
            lastHeads.put(set, head);
        }
    }

    /** A step can take a core for many seconds, and the quiet may be only a pause in the load. */
    private BooleanSupplier becomesBusy(String set, long head) {
        MonotonicTime started = MonotonicTime.now();
        return () -> books.headSeq(set) - head
                >= BUSY_EVENTS_AN_INTERVAL * (1 + started.age().dividedBy(INTERVAL));
    }
}
