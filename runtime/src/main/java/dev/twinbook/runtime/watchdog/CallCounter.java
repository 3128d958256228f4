package dev.twinbook.runtime.watchdog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Counts the calls that take one route. It takes no lock and allocates nothing, so it can stand on the payment path. */
public final class CallCounter {
    /** @param timed how many of the ended calls {@code nanos} adds up */
    public record CallTotals(long begun, long ended, long failed, long timed, long nanos) {
        public static final CallTotals NONE = new CallTotals(0, 0, 0, 0, 0);

        public CallTotals plus(CallTotals other) {
            return new CallTotals(
                    begun + other.begun,
                    ended + other.ended,
                    failed + other.failed,
                    timed + other.timed,
                    nanos + other.nanos);
        }
    }

    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong timed = new AtomicLong();
    private final AtomicLong nanos = new AtomicLong();

    public void begin(int calls) {
        begun.addAndGet(calls);
    }

    public void end(int calls, int failures) {
        if (failures > 0) {
            failed.addAndGet(failures);
        }
        ended.addAndGet(calls);
    }

    /** Counts and times one call. */
    public <T> CompletableFuture<T> time(Supplier<CompletableFuture<T>> call) {
        long startNanos = System.nanoTime();
        begin(1);
        return completedFuture(call).thenCompose(Supplier::get).whenComplete((result, failure) -> {
            nanos.addAndGet(System.nanoTime() - startNanos);
            timed.incrementAndGet();
            end(1, failure == null ? 0 : 1);
        });
    }

    public long underWay() {
        return -ended.get() + begun.get();
    }

    public CallTotals totals() {
        long endedFirst = ended.get();
        return new CallTotals(begun.get(), endedFirst, failed.get(), timed.get(), nanos.get());
    }
}
