package dev.twinbook.gateway.routing;

import dev.twinbook.runtime.watchdog.CallCounter;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Holds one Set's requests, in order, for its next writer. Once the Set has long had none, it holds no more. */
final class FailoverBuffer {
    private record Held(PendingRequest request, long bytes) {}

    /** The memory of all buffers together. When dead Sets have used it up, every other Set still gets an equal share. */
    static final class Budget {
        private static final long BYTES = 32 << 20;

        private final AtomicInteger buffers = new AtomicInteger();
        private final AtomicLong taken = new AtomicLong();

        private boolean admitsMore(long bytesInBuffer) {
            return taken.get() < BYTES || bytesInBuffer < BYTES / buffers.get();
        }
    }

    private static final Duration PAUSE = Duration.ofMillis(20);

    final String set;
    final CallCounter traffic = new CallCounter();
    private final SetRoutes routes;

    private final long timeoutNanos;
    private final ScheduledExecutorService timer;
    private final Budget budget;
    private final Queue<Held> held = new PriorityQueue<>(Comparator.comparingLong(one -> one.request().arrival));
    private volatile boolean holding;
    private volatile boolean failing;
    private Optional<?> lastWriter = Optional.empty();
    private long failingSinceNanos;
    private long lastFailureNanos;
    private long failuresHeld;
    private long bytes;

    FailoverBuffer(String set, SetRoutes routes, Duration timeout, ScheduledExecutorService timer, Budget budget) {

        this.set = set;
        this.routes = routes;

        this.timeoutNanos = timeout.toNanos();
        this.timer = timer;
        this.budget = budget;
        budget.buffers.incrementAndGet();
    }

    void sendOrHold(PendingRequest request) {
        if (!holding || !hold(request)) {
            request.attempt(routes, this);
        }
    }

    void succeeded() {
        if (failing) {
            failing = false;
        }
    }

    /** @return false if the caller is to be told to retry */
    synchronized boolean holdAfterFailure(PendingRequest request) {
        long now = System.nanoTime();
        Optional<?> current = routes.writerOf(set);
        boolean newWriter = current.isPresent() && !current.equals(lastWriter);
        if (!failing || newWriter || now - lastFailureNanos > 4 * timeoutNanos) {
            failingSinceNanos = now;
        }
        failing = true;
        lastWriter = current;
        lastFailureNanos = now;
        if (now - failingSinceNanos > timeoutNanos || now - request.startNanos > timeoutNanos || !hold(request)) {
            return false;
        }
        failuresHeld++;
        return true;
    }

    synchronized int size() {
        return held.size();
    }

    private synchronized boolean hold(PendingRequest request) {
        if (!budget.admitsMore(bytes) || (!holding && !releaseSoon())) {
            return false;
        }
        Held one = new Held(request, request.bytes());
        held.add(one);
        bytes += one.bytes();
        budget.taken.addAndGet(one.bytes());
        holding = true;
        return true;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private boolean releaseSoon() {
        try {
            timer.schedule(this::release, PAUSE.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (RejectedExecutionException stopping) {
            return false;
        }
    }

    /** Sends what is held. It stops as soon as a request fails again, so that no later request overtakes that one. */
    private void release() {
        long failuresBefore;
        synchronized (this) {
            failuresBefore = failuresHeld;
        }
        for (PendingRequest next = next(failuresBefore); next != null; next = next(failuresBefore)) {
            try {
                next.attempt(routes, this);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(FailoverBuffer.class).error("a call for the Set {} could not be sent", set, e);
            }
        }
    }

    private synchronized @Nullable PendingRequest next(long failuresBefore) {
        if (held.isEmpty()) {
            holding = false;
            return null;
        }
        if (failuresHeld != failuresBefore && releaseSoon()) {
            return null;
        }
        Held first = held.remove();
        bytes -= first.bytes();
        budget.taken.addAndGet(-first.bytes());
        return first.request();
    }
}
