package dev.twinbook.saga.calls;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.limit.AIMDLimit;
import com.netflix.concurrency.limits.limit.FixedLimit;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * How many calls one node may have under way to one peer. Each good answer allows one more while the limit is in use,
 * and each failed or slow call takes a tenth away. No method blocks: a caller that is refused asks again soon.
 */
public final class CallLimiter {
    /** The greatest {@code max_in_flight}. */
    public static final int MAX = 10_000;

    /** With up to this many calls under way, a slow answer shows the peer's own pace, and not its overload. */
    private static final int LIGHT_LOAD = 64;

    private static final double SHRINK_TO = 0.9;
    private static final double SLOWER_THAN_USUAL = 1.5;
    private static final double NEW_SAMPLE_WEIGHT = 0.1;
    private static final Duration PLACE_KEPT_FOR = Duration.ofMillis(250);

    private final Limit limit;
    private final int max;
    private final long slowNanos;

    /** Refused callers in their order of arrival, with when each last asked. A free call is kept for each in turn. */
    private final Map<Object, Long> waiting = new LinkedHashMap<>();

    private int inFlight;
    private int queries;
    private double usualNanos;

    private CallLimiter(Limit limit, int max, long slowNanos) {
        this.limit = limit;
        this.max = max;
        this.slowNanos = slowNanos;
    }

    public static CallLimiter fixed(int limit) {
        return new CallLimiter(FixedLimit.of(limit), limit, Long.MAX_VALUE);
    }

    /** @param timeout of one call. A slow answer is seen late, so the limit must shrink well before calls take that long */
    public static CallLimiter adaptive(int min, int initial, int max, Duration timeout) {
        Limit limit = AIMDLimit.newBuilder()
                .minLimit(Math.min(min, max))
                .initialLimit(Math.min(initial, max))
                .maxLimit(max)
                .backoffRatio(SHRINK_TO)
                .timeout(Long.MAX_VALUE, TimeUnit.NANOSECONDS)
                .build();
        return new CallLimiter(limit, max, timeout.toNanos() / 3);
    }

    public int limit() {
        return limit.getLimit();
    }

    public synchronized int inFlight() {
        return inFlight;
    }

    /**
     * Takes the right to one call, which must be released.
     *
     * @param caller the same object each time, so that one busy Set cannot shut another out
     * @param query whether it asks about an earlier call. Those leave a quarter of the limit to first tries
     */
    public synchronized boolean tryAcquire(Object caller, boolean query, long nowNanos) {
        int queryLimit = Math.max(1, limit() - Math.max(1, limit() / 4));
        if (query && queries >= queryLimit) {
            return false;
        }
        waiting.values().removeIf(asked -> nowNanos - asked > PLACE_KEPT_FOR.toNanos());
        long ahead = waiting.keySet().stream()
                .takeWhile(other -> !other.equals(caller))
                .count();
        // Queries from before the limit shrank do not use up the quarter.
        int counted = inFlight - Math.max(0, queries - queryLimit);
        if (counted + ahead >= limit() || inFlight >= max) {
            waiting.put(caller, nowNanos);
            return false;
        }
        waiting.remove(caller);
        inFlight++;
        queries += query ? 1 : 0;
        return true;
    }

    public synchronized void release(boolean query) {
        inFlight--;
        queries -= query ? 1 : 0;
    }

    /** Makes a call, and adapts the limit to how it went. */
    public <T> CompletableFuture<T> measure(Supplier<CompletableFuture<T>> call, Predicate<T> good) {
        long startNanos = System.nanoTime();
        int load = inFlight();
        return completedFuture(call)
                .thenCompose(Supplier::get)
                .whenComplete((answer, fault) ->
                        adapt(load, System.nanoTime() - startNanos, fault == null && good.test(answer)));
    }

    /** @param load the calls under way when this one began */
    public synchronized void adapt(int load, long tookNanos, boolean good) {
        if (good && load <= LIGHT_LOAD) {
            usualNanos += (usualNanos == 0 ? 1 : NEW_SAMPLE_WEIGHT) * (tookNanos - usualNanos);
        }
        boolean slow = load > LIGHT_LOAD && tookNanos > slowNanos && tookNanos > SLOWER_THAN_USUAL * usualNanos;
        // Slow answers alone never take the limit below a light load.
        if (!good || !slow || limit() > LIGHT_LOAD) {
            limit.onSample(0, tookNanos, Math.max(load, inFlight), !good || slow);
        }
    }
}
