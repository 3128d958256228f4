package dev.twinbook.projections.freshness;

import dev.twinbook.projections.store.HeadPosition;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * For each Set, the seq that a Redis server must have reached to be read: where the log ended a few seconds ago. Every
 * city's log counts, since this city's copy can itself be behind.
 */
public final class DueSeqs implements AutoCloseable {
    private record Sample(MonotonicTime at, List<HeadPosition> heads) {}

    private static final Duration POLL_EVERY = Duration.ofMillis(250);

    /** With the time between polls, this gives the 3 s that the manual states. */
    private static final Duration DUE_AFTER = Duration.ofMillis(2_500);

    private static final Comparator<HeadPosition> ORDER =
            Comparator.comparingLong(HeadPosition::generation).thenComparingLong(HeadPosition::seq);

    private final Map<Database, List<HeadPosition>> dueByCity = new HashMap<>();
    private final List<Loop> loops;
    private volatile Map<String, HeadPosition> due = Map.of();

    /** What this city's log has now is due at once, since its age is unknown. The caller closes the pools. */
    public DueSeqs(Database ownCity, Collection<Database> otherCities) {
        makeDue(ownCity, HeadPosition.all(ownCity));
        loops = Stream.concat(Stream.of(ownCity), otherCities.stream())
                .map(city -> {
                    Deque<Sample> young = new ArrayDeque<>();
                    return new Loop("due-seqs", POLL_EVERY, () -> poll(city, young));
                })
                .toList();
        loops.forEach(Loop::start);
    }

    private void poll(Database city, Deque<Sample> young) {
        while (!young.isEmpty() && young.getFirst().at().isOlderThan(DUE_AFTER)) {
            makeDue(city, young.removeFirst().heads());
        }
        MonotonicTime now = MonotonicTime.now();
        young.addLast(new Sample(now, HeadPosition.all(city)));
    }

    private synchronized void makeDue(Database city, List<HeadPosition> heads) {
        dueByCity.put(city, heads);
        due = dueByCity.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toMap(HeadPosition::set, head -> head, BinaryOperator.maxBy(ORDER)));
    }

    public long of(String set) {
        HeadPosition head = due.get(set);
        return head == null ? 0 : head.seq();
    }

    @Override
    public void close() {
        loops.forEach(Loop::stop);
    }
}
