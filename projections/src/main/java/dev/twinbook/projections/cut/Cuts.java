package dev.twinbook.projections.cut;

import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Cause;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes consistent cuts: none holds an event whose cause in another Set it lacks. It remembers the last one, so that each
 * batch is read once. Threads may share it.
 */
public final class Cuts {
    private static final Cut EMPTY = new Cut(new TreeMap<>());

    private final Supplier<Cut> heads;
    private final LogReader log;
    private final boolean oneCity;
    private volatile Cut known = EMPTY;

    /** @param oneCity whether every Set is written to this database, where a cause commits before its effect */
    public Cuts(Database database, boolean oneCity) {
        this(new PostgresLog(database), () -> headsIn(database), oneCity);
    }

    /** For logs that are kept elsewhere, as in a backup. */
    public Cuts(LogReader log, Supplier<Cut> heads, boolean oneCity) {
        this.log = log;
        this.heads = heads;
        this.oneCity = oneCity;
    }

    /** Every log's head at one moment, which need not be consistent where logs are copied from other cities. */
    public Cut heads() {
        return heads.get();
    }

    private static Cut headsIn(Database database) {
        SortedMap<String, Position> heads = new TreeMap<>();
        database.query(
                        "select set_name, seq, hash from ledger.heads",
                        row -> Map.entry(row.getString(1), new Position(row.getLong(2), Hash.of(row.getBytes(3)))))
                .forEach(head -> heads.put(head.getKey(), head.getValue()));
        return new Cut(heads);
    }

    /** The latest cut that this city's logs allow. */
    public Cut now(Progress progress) {
        if (oneCity) {
            return heads();
        }
        Cut cut = within(heads(), progress);
        known = cut;
        return cut;
    }

    /** The latest consistent cut that goes no further than these ends. */
    public Cut within(Cut bounds, Progress progress) {
        return within(bounds, EMPTY, progress);
    }

    /** @param earlier a consistent cut, before which no log needs to be read */
    public Cut within(Cut bounds, Cut earlier, Progress progress) {
        if (bounds.ofBooks().size() < 2) {
            return bounds;
        }
        Cut from = Stream.of(known, earlier)
                .filter(last ->
                        last.ends().keySet().stream().allMatch(set -> isBefore(set, last.end(set), bounds.end(set))))
                .max(Comparator.comparingLong(Cut::events))
                .orElse(EMPTY);
        Cut cut = new Cut(new TreeMap<>(bounds.ends()));
        Map<String, Long> generations = new HashMap<>();
        bounds.ends().keySet().forEach(set -> generations.put(set, log.head(set).generation()));
        // A cause from an earlier generation is either in the log, or lost for good.
        Predicate<Cause> lacked = cause -> {
            long generation = generations.getOrDefault(cause.set(), 0L);
            return cause.generation() > generation
                    || (cause.seq() > cut.end(cause.set()).seq()
                            && (cause.generation() == generation || isInLog(cause)));
        };
        Map<String, Collection<Cause>> needs = new HashMap<>();
        for (boolean shortened = true; shortened; ) {
            shortened = false;
            for (String set : bounds.ends().keySet()) {
                if (!needs.containsKey(set) || needs.get(set).stream().anyMatch(lacked)) {
                    needs.put(set, shorten(cut, set, from.end(set), lacked, progress));
                    shortened = true;
                }
            }
        }
        return cut;
    }

    /** Ends a Set before its first batch with a lacked cause, and returns the latest causes of what is left. */
    private Collection<Cause> shorten(Cut cut, String set, Position from, Predicate<Cause> lacked, Progress progress) {
        Map<String, Cause> latest = new HashMap<>();
        long until = cut.end(set).seq();
        log.follow(set, from, until, batch -> {
            if (batch.lastSeq() > cut.end(set).seq()) {
                return;
            }
            List<Cause> causes = log.batchReader().events(batch).stream()
                    .flatMap(event -> Stream.ofNullable(event.cause()))
                    .toList();
            if (causes.stream().anyMatch(lacked)) {
                cut.ends().put(set, batch.start());
            } else {
                causes.forEach(cause ->
                        latest.merge(cause.generation() + cause.set(), cause, (a, b) -> a.seq() > b.seq() ? a : b));
            }
            progress.at("finding a consistent cut of " + set, batch.lastSeq() - from.seq(), until - from.seq());
        });
        return latest.values();
    }

    private boolean isInLog(Cause cause) {
        return log.batchAt(cause.set(), cause.seq())
                .filter(batch -> batch.generation() == cause.generation())
                .isPresent();
    }

    private boolean isBefore(String set, Position position, Position bound) {
        return position.seq() <= bound.seq() && log.holds(set, position);
    }
}
