package dev.twinbook.gateway.protection;

import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.TokensInheritanceStrategy;
import io.github.bucket4j.local.SynchronizationStrategy;
import java.time.Duration;

/** This node's bucket for one rate limit. It can follow the level of a bucket that the city's nodes share. */
final class TokenBucket {
    /** Bucket4j refills at most one token a nanosecond. */
    private static final int MAX_RATE = 1_000_000_000;

    final RateLimit limit;
    private final Bucket bucket;
    private int nodes = 1;
    private long spent;

    TokenBucket(RateLimit limit, TimeMeter clock) {
        this.limit = limit;
        bucket = Bucket.builder()
                .addLimit(share())
                .withCustomTimePrecision(clock)
                .withSynchronizationStrategy(SynchronizationStrategy.NONE)
                .build();
    }

    private Bandwidth share() {
        return Bandwidth.builder()
                .capacity(Math.max(1, limit.size() / nodes))
                .refillGreedy(Math.min(limit.rate(), MAX_RATE), Duration.ofSeconds(nodes))
                .build();
    }

    /** @return how many of them it has, so that an array larger than the bucket still gets on */
    synchronized int take(int wanted) {
        int granted = wanted == 0 ? 0 : (int) bucket.tryConsumeAsMuchAsPossible(wanted);
        spent += granted;
        return granted;
    }

    synchronized void overdraw(int count) {
        bucket.consumeIgnoringRateLimits(count);
        spent += count;
    }

    /** For what another limit then refused. */
    synchronized void giveBack(int count) {
        bucket.addTokens(count);
        spent -= count;
    }

    /** Until it has that many, or else is full. */
    synchronized Duration waitFor(int count) {
        return Duration.ofNanos(bucket.estimateAbilityToConsume(Math.min(count, share().getCapacity()))
                .getNanosToWaitForRefill());
    }

    /** What has been taken since the last call, as the time that it takes to flow back. */
    synchronized Duration drainSpent() {
        Duration time = Duration.ofNanos(Math.round(spent * 1e9 / limit.rate()));
        spent = 0;
        return time;
    }

    /** Takes the level of the city's bucket, which knows of all that was drained. */
    synchronized void follow(Duration untilFull) {
        shareAmong(1);
        long level = limit.size() - spent - (long) Math.ceil(untilFull.toNanos() / 1e9 * limit.rate());
        long excess = bucket.getAvailableTokens() - level;
        if (excess > 0) {
            bucket.consumeIgnoringRateLimits(excess);
        } else if (excess < 0) {
            bucket.addTokens(-excess);
        }
    }

    /** Goes on alone, with an equal share of the rate and the burst. */
    synchronized void shareAmong(int nodes) {
        if (this.nodes != nodes) {
            this.nodes = nodes;
            bucket.replaceConfiguration(
                    BucketConfiguration.builder().addLimit(share()).build(), TokensInheritanceStrategy.PROPORTIONALLY);
        }
    }
}
