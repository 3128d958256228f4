package dev.twinbook.projections.freshness;

import dev.twinbook.projections.store.HeadPosition;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares one store's positions with the log, on a thread of its own, so that a hanging store hides no other. */
final class StoreMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StoreMonitor.class);
    private static final Duration POLL_EVERY = Duration.ofMillis(100);
    private static final Duration POLL_WHILE_IDLE = Duration.ofMillis(500);
    private static final Duration IDLE_AFTER = Duration.ofSeconds(5);

    private final String store;
    private final Duration maxAge;
    private final Database log;
    private final Function<List<String>, Map<String, Long>> storedSeqs;
    private final Map<String, StoreLag> lags = new TreeMap<>();
    private final Loop loop;
    private List<HeadPosition> heads = List.of();
    private volatile MonotonicTime busyAt = MonotonicTime.now();
    private volatile Map<String, Double> bulkRates = Map.of();
    private volatile List<LagMonitor.Status> statuses = List.of();

    /**
     * @param storedSeqs gives the store's seq for those of the given Sets that it has
     * @param last runs on the thread that polls, at the end
     */
    StoreMonitor(
            String store,
            Duration maxAge,
            Database log,
            Function<List<String>, Map<String, Long>> storedSeqs,
            Runnable last) {
        this.store = store;
        this.maxAge = maxAge;
        this.log = log;
        this.storedSeqs = storedSeqs;
        loop = new Loop("lag-" + store, this::poll, last);
        loop.start();
    }

    private Duration poll() {
        List<HeadPosition> headsBefore = heads;
        List<LagMonitor.Status> statusesBefore = statuses;
        try {
            heads = HeadPosition.all(log);
            Map<String, Long> stored =
                    storedSeqs.apply(heads.stream().map(HeadPosition::set).toList());
            long now = System.nanoTime();
            heads.forEach(head -> lagOf(head).observe(now, head.seq(), stored.getOrDefault(head.set(), 0L)));
        } catch (RuntimeException e) {
            LOG.debug("the lag of {} is unknown", store, e);
            long now = System.nanoTime();
            heads.forEach(head -> lagOf(head).observeDown(now, head.seq()));
        }
        Map<String, Double> rates = new HashMap<>();
        lags.forEach((set, lag) -> rates.put(set, lag.bulkRate()));
        bulkRates = rates;
        statuses = lags.entrySet().stream()
                .map(lag -> lag.getValue().status(store, lag.getKey()))
                .toList();
        if (!heads.equals(headsBefore) || !statuses.equals(statusesBefore)) {
            busyAt = MonotonicTime.now();
        }
        return isIdle() ? POLL_WHILE_IDLE : POLL_EVERY;
    }

    private boolean isIdle() {
        return busyAt.isOlderThan(IDLE_AFTER);
    }

    private StoreLag lagOf(HeadPosition head) {
        return lags.computeIfAbsent(head.set(), set -> new StoreLag(maxAge, System.nanoTime()));
    }

    String store() {
        return store;
    }

    /** Bulk work is about to start, so it also ends an idle pause. */
    double bulkRate(String set) {
        if (isIdle()) {
            busyAt = MonotonicTime.now();
            loop.wake();
        }
        return bulkRates.getOrDefault(set, Double.POSITIVE_INFINITY);
    }

    List<LagMonitor.Status> statuses() {
        return statuses;
    }

    @Override
    public void close() {
        loop.stop();
    }
}
