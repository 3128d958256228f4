package dev.twinbook.gateway.health;

import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.runtime.watchdog.OldestWait;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Turns a route's totals into reports on its last few samples. */
final class SampleWindow {
    private record Sample(long calls, long failures, long latencyNanos, boolean bad) {}

    /** A node that has not used a route for this long sends no report on it. */
    private static final Duration FRESH = Duration.ofMillis(1200);

    private final Route route;
    private final String node;
    private final long slowNanos;
    private final OldestWait waits = new OldestWait();
    private final Deque<Sample> samples = new ArrayDeque<>();
    private CallCounter.CallTotals before = CallCounter.CallTotals.NONE;
    private long sampledAtNanos;

    SampleWindow(Route route, String node, Duration slow) {
        this.route = route;
        this.node = node;
        this.slowNanos = slow.toNanos();
    }

    Optional<RouteReport> sample(CallCounter.CallTotals totals, long nowNanos) {
        long calls = totals.ended() - before.ended();
        long failures = Math.max(0, Math.min(calls, totals.failed() - before.failed()));
        long timed = totals.timed() - before.timed();
        long oldestNanos = waits.oldestNanos(totals, nowNanos);
        long latency = timed == 0 ? oldestNanos : (totals.nanos() - before.nanos()) / timed;
        before = totals;
        // A call that hangs counts long before it times out.
        boolean hangs = calls == 0 && oldestNanos >= slowNanos;
        if (calls > 0 || hangs) {
            samples.add(new Sample(calls, failures, latency, hangs || latency >= slowNanos || 2 * failures > calls));
            sampledAtNanos = nowNanos;
        }
        if (samples.size() > RouteReport.SAMPLES) {
            samples.removeFirst();
        }
        return samples.isEmpty() || nowNanos - sampledAtNanos > FRESH.toNanos()
                ? Optional.empty()
                : Optional.of(report());
    }

    private RouteReport report() {
        long calls = samples.stream().mapToLong(Sample::calls).sum();
        long failures = samples.stream().mapToLong(Sample::failures).sum();
        double nanos =
                samples.stream().mapToLong(Sample::latencyNanos).average().orElse(0);
        return new RouteReport(
                route,
                node,
                samples.size(),
                (int) samples.stream().filter(Sample::bad).count(),
                calls,
                calls == 0 ? 0 : Math.round(1000.0 * (calls - failures) / calls) / 1000.0,
                Math.round(nanos / 1e5) / 10.0);
    }
}
