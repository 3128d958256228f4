package dev.twinbook.gateway.routing;

import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Where one Set's errands wait, in order, for its next writer. Once a Set has waited long, they are turned away at once. */
final class FailoverBuffer {
    private record Held(PendingRequest request, long bytes) {}

    private static final Duration PAUSE = Duration.ofMillis(20);

    final String set;

    private final SetRoutes routes;
    private final Supplier<Optional<?>> writer;
    private final long timeoutNanos;
    private final ScheduledExecutorService timer;
    private final BufferBudget space;
    private final Queue<Held> held = new PriorityQueue<>(Comparator.comparingLong(one -> one.request().ticket));
    private volatile boolean holding;
    private volatile boolean troubled;
    private Optional<?> lastWriter = Optional.empty();
    private long troubledSinceNanos;
    private long lastFailureNanos;
    private long failuresHeld;
    private long bytes;

    FailoverBuffer(
            String set,
            SetRoutes routes,
            Supplier<Optional<?>> writer,
            Duration timeout,
            ScheduledExecutorService timer,
            BufferBudget space) {
        this.set = set;
        this.routes = routes;
        this.writer = writer;
        this.timeoutNanos = timeout.toNanos();
        this.timer = timer;
        this.space = space;
        space.addRoom();
    }

    void enter(PendingRequest request) {
        if (!holding || !hold(request)) {
            request.attempt(routes, this);
        }
    }

    void served() {
        if (troubled) {
            troubled = false;
        }
    }

    /** @return false if the caller is to be told to retry */
    synchronized boolean holdAfterFailure(PendingRequest request) {
        long now = System.nanoTime();
        Optional<?> current = writer.get();
        boolean newHope = current.isPresent() && !current.equals(lastWriter);
        if (!troubled || newHope || now - lastFailureNanos > 4 * timeoutNanos) {
            troubledSinceNanos = now;
        }
        troubled = true;
        lastWriter = current;
        lastFailureNanos = now;
        if (now - troubledSinceNanos > timeoutNanos || now - request.startNanos > timeoutNanos || !hold(request)) {
            return false;
        }
        failuresHeld++;
        return true;
    }

    synchronized int size() {
        return held.size();
    }

    private synchronized boolean hold(PendingRequest request) {
        if (!space.admitsMore(bytes) || (!holding && !releaseSoon())) {
            return false;
        }
        Held one = new Held(request, request.bytes());
        held.add(one);
        bytes += one.bytes();
        space.change(one.bytes());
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

    /** It stops at the first that comes straight back, so that none overtakes it. */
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
        space.change(-first.bytes());
        return first.request();
    }
}
