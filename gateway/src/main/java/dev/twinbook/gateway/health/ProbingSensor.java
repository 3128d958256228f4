package dev.twinbook.gateway.health;

import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.CallCounter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Keeps one probe under way, and adds its outcomes to those of the real calls. */
public final class ProbingSensor implements RouteSensor {
    /** Short enough that a node always has a fresh report on the route. */
    public static final Duration IDLE_PAUSE = Duration.ofMillis(700);

    private final Supplier<CompletableFuture<?>> probe;
    private final Supplier<CallCounter.CallTotals> real;
    private final Duration idlePause;
    private final CallCounter probes = new CallCounter();
    private MonotonicTime probeAt = MonotonicTime.now();
    private long realCalls;
    private long failedProbes;

    /** @param idlePause between two probes, while the route is well and has no real calls */
    public ProbingSensor(
            Supplier<CompletableFuture<?>> probe, Supplier<CallCounter.CallTotals> real, Duration idlePause) {
        this.probe = probe;
        this.real = real;
        this.idlePause = idlePause;
    }

    @Override
    public CallCounter.CallTotals read(boolean doubted) {
        CallCounter.CallTotals calls = real.get();
        long failed = probes.totals().failed();
        boolean idle = !doubted && calls.begun() == realCalls && failed == failedProbes;
        realCalls = calls.begun();
        failedProbes = failed;
        if (probes.underWay() == 0 && (!idle || probeAt.hasPassed())) {
            probeAt = MonotonicTime.in(idlePause);
            CompletableFuture<?> unused = probes.time(() -> probe.get().thenApply(answer -> true));
        }
        return probes.totals().plus(calls);
    }
}
