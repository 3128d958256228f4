package dev.twinbook.gateway.protection;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A token bucket, kept as the time at which it will be full again, so that taking is one compare-and-set. */
final class TokenBucket {
    final RateLimit limit;

    private final double wholeCostNanos;
    private final AtomicLong fullAtNanos;
    private final AtomicLong spentNanos = new AtomicLong();
    private volatile double costNanos;

    TokenBucket(RateLimit limit, long nowNanos) {
        this.limit = limit;
        wholeCostNanos = 1e9 / limit.rate();
        costNanos = wholeCostNanos;
        fullAtNanos = new AtomicLong(nowNanos);
    }

    /** @return how many of them it has, so that an array larger than the bucket still gets on */
    int take(int wanted, long nowNanos) {
        double cost = costNanos;
        while (true) {
            long fullAt = fullAtNanos.get();
            long debt = Math.max(0, fullAt - nowNanos);
            // The extra nanosecond makes up for rounding.
            int granted = (int) Math.min(wanted, (depthNanos(cost) + 1 - debt) / cost);
            if (granted <= 0) {
                return 0;
            }
            long price = Math.round(granted * cost);
            if (fullAtNanos.compareAndSet(fullAt, nowNanos + debt + price)) {
                spentNanos.addAndGet(price);
                return granted;
            }
        }
    }

    /** For what another limit then refused. */
    void giveBack(int count) {
        long price = Math.round(count * costNanos);
        fullAtNanos.addAndGet(-price);
        spentNanos.addAndGet(-price);
    }

    private double depthNanos(double cost) {
        return Math.max(cost, limit.size() * wholeCostNanos);
    }

    /** Until it has that many, or else is full. */
    Duration waitFor(int count, long nowNanos) {
        double cost = costNanos;
        double spare = Math.max(0, depthNanos(cost) - count * cost);
        return Duration.ofNanos((long) Math.max(0, fullAtNanos.get() - nowNanos - spare));
    }

    /** What has been taken since the last call, as the time that it takes to flow back. */
    Duration drainSpent() {
        return Duration.ofNanos(spentNanos.getAndSet(0));
    }

    /** Takes the level of the city's bucket, which knows of all that was drained. */
    void follow(Duration untilFull, long nowNanos) {
        costNanos = wholeCostNanos;
        fullAtNanos.set(nowNanos + untilFull.toNanos() + spentNanos.get());
    }

    /** Goes on alone, with an equal share of the rate and the burst. */
    void shareAmong(int nodes) {
        costNanos = wholeCostNanos * nodes;
    }
}
