package dev.twinbook.projections.redis;

import dev.twinbook.runtime.UnavailableException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The reads that wait for any Redis server, and what came of them. */
final class ReadQueue {
    private static final int MAX_WAITING = 20_000;
    private static final int MAX_JOINED = 1_000;

    private final BlockingQueue<CacheRead<?>> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Counter hits;
    private final Counter misses;
    private final Counter failures;
    private volatile @Nullable UnavailableException outage;

    ReadQueue(MeterRegistry meters) {
        hits = meters.counter("twinbook.cache.reads", "result", "hit");
        misses = meters.counter("twinbook.cache.reads", "result", "miss");
        failures = meters.counter("twinbook.cache.reads", "result", "failed");
    }

    void add(CacheRead<?> read) {
        if (!waiting.offer(read)) {
            fail(List.of(read), new UnavailableException("too many reads wait for Redis"));
        }
        failIfShut();
    }

    /** Empty if none comes in that time. */
    List<CacheRead<?>> take(Duration timeout) throws InterruptedException {
        List<CacheRead<?>> reads = new ArrayList<>();
        CacheRead<?> first = waiting.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
        if (first != null) {
            reads.add(first);
            waiting.drainTo(reads, MAX_JOINED);
        }
        return reads;
    }

    void complete(List<CacheRead<?>> reads, List<byte @Nullable []> values) {
        int found = 0;
        for (int i = 0; i < reads.size(); i++) {
            found += reads.get(i).complete(values.get(i)) ? 1 : 0;
        }
        hits.increment(found);
        misses.increment(reads.size() - found);
    }

    void fail(List<CacheRead<?>> reads, UnavailableException why) {
        failures.increment(reads.size());
        reads.forEach(read -> read.answer().completeExceptionally(why));
    }

    /** Fails what waits, and all that comes until it is opened. */
    void shut(String why) {
        outage = new UnavailableException(why);
        failIfShut();
    }

    void open() {
        outage = null;
    }

    @Nullable
    String problem() {
        UnavailableException why = outage;
        return why == null ? null : why.getMessage();
    }

    private void failIfShut() {
        UnavailableException why = outage;
        if (why != null) {
            List<CacheRead<?>> reads = new ArrayList<>();
            waiting.drainTo(reads);
            fail(reads, why);
        }
    }
}
