package dev.twinbook.projections.stream;

import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.event.Event;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The thread of one store, so that a slow or absent store holds up neither the stream nor the other store. */
final class Projector implements AutoCloseable {
    private static final Duration IDLE = Duration.ofSeconds(1);

    private final StoreFeed.Shared shared;
    private final Map<String, StoreFeed> feeds = new ConcurrentHashMap<>();
    private final Loop loop;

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

    private Duration step() {
        long pauseNanos = IDLE.toNanos();
        for (StoreFeed feed : feeds.values()) {
            pauseNanos = Math.min(pauseNanos, feed.step());
        }
        return Duration.ofNanos(pauseNanos);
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
