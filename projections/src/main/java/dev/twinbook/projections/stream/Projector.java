package dev.twinbook.projections.stream;

import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.event.Event;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The thread of one store, so that a slow or absent store holds up neither the stream nor the other store. */
final class Projector implements AutoCloseable {
    private static final Duration POLL_HEADS_EVERY = Duration.ofMillis(250);
    private static final Duration COMPARE_EVERY = Duration.ofSeconds(1);

    private final StoreFeed.Shared shared;
    private final Map<String, StoreFeed> feeds = new ConcurrentHashMap<>();
    private final Loop loop;
    private MonotonicTime pollAt = MonotonicTime.now();
    private MonotonicTime compareAt = MonotonicTime.now();

    Projector(
            String name,
            ProjectionStore store,
            FlushPolicy flushPolicy,
            Database log,
            LossListener losses,
            MeterRegistry meters) {
        shared = new StoreFeed.Shared(
                name,
                store,
                flushPolicy,
                new PostgresLog(log),
                new LogCheckpoints(log),
                meters.counter("twinbook.projection.events", "store", name),
                meters.counter("twinbook.projection.refilled.events", "store", name),
                meters.counter("twinbook.projection.clears", "store", name),
                losses);
        loop = Loop.watched("projection-" + name, this::step, store::close);
        loop.start();
    }

    /** From now on, this node keeps the store level with that Set. */
    void adopt(String set) {
        feeds.put(set, new StoreFeed(set, shared, () -> shared.pace().maxBytes() / Math.max(1, feeds.size())));
        loop.wake();
    }

    void abandon(String set) {
        feeds.remove(set);
    }

    void offer(Event event, int bytes) {
        StoreFeed feed = feeds.get(event.set());
        if (feed != null && feed.offer(event, bytes)) {
            loop.wake();
        }
    }

    /** The Set's log has reached this seq, and no stream will bring the events. */
    void want(String set, long seq) {
        StoreFeed feed = feeds.get(set);
        if (feed != null) {
            feed.want(seq);
            loop.wake();
        }
    }

    private Duration step() {
        if (pollAt.hasPassed()) {
            poll();
            pollAt = MonotonicTime.in(POLL_HEADS_EVERY);
        }
        long pauseNanos = pollAt.remaining().toNanos();
        for (StoreFeed feed : feeds.values()) {
            pauseNanos = Math.min(pauseNanos, feed.step());
        }
        return Duration.ofNanos(pauseNanos);
    }

    /** Asks the log and the store about all Sets together, so that an idle Set costs no query of its own. */
    private void poll() {
        if (feeds.isEmpty()) {
            return;
        }
        try {
            Map<String, LogHead> heads = shared.log().heads();
            feeds.forEach((set, feed) -> Optional.ofNullable(heads.get(set)).ifPresent(feed::noteHead));
            if (compareAt.hasPassed()) {
                Map<String, Checkpoint> found = shared.store().checkpoints(List.copyOf(feeds.keySet()));
                feeds.forEach((set, feed) -> feed.checkIfChanged(heads.get(set), found.get(set)));
                compareAt = MonotonicTime.in(COMPARE_EVERY);
            }
        } catch (RuntimeException reportedByEachCheck) {
            feeds.values().forEach(feed -> feed.checkIfChanged(null, null));
        }
    }

    List<Projections.FeedStatus> statuses() {
        return feeds.values().stream()
                .map(StoreFeed::status)
                .sorted(Comparator.comparing(Projections.FeedStatus::set))
                .toList();
    }

    @Override
    public void close() {
        loop.close();
    }
}
