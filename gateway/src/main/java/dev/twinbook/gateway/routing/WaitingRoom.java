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
final class WaitingRoom {
    private record Held(Errand errand, long bytes) {}

    private static final Duration PAUSE = Duration.ofMillis(20);

    final String set;

    private final SetRoutes routes;
    private final Supplier<Optional<?>> writer;
    private final long patienceNanos;
    private final ScheduledExecutorService timer;
    private final RoomSpace space;
    private final Queue<Held> held = new PriorityQueue<>(Comparator.comparingLong(one -> one.errand().ticket));
    private volatile boolean holding;
    private volatile boolean troubled;
    private Optional<?> lastWriter = Optional.empty();
    private long troubledSinceNanos;
    private long lastFailureNanos;
    private long failuresHeld;
    private long bytes;

    WaitingRoom(
            String set,
            SetRoutes routes,
            Supplier<Optional<?>> writer,
            Duration patience,
            ScheduledExecutorService timer,
            RoomSpace space) {
        this.set = set;
        this.routes = routes;
        this.writer = writer;
        this.patienceNanos = patience.toNanos();
        this.timer = timer;
        this.space = space;
        space.addRoom();
    }

    void enter(Errand errand) {
        if (!holding || !hold(errand)) {
            errand.attempt(routes, this);
        }
    }

    void served() {
        if (troubled) {
            troubled = false;
        }
    }

    /** @return false if the caller is to be told to retry */
    synchronized boolean holdAfterFailure(Errand errand) {
        long now = System.nanoTime();
        Optional<?> current = writer.get();
        boolean newHope = current.isPresent() && !current.equals(lastWriter);
        if (!troubled || newHope || now - lastFailureNanos > 4 * patienceNanos) {
            troubledSinceNanos = now;
        }
        troubled = true;
        lastWriter = current;
        lastFailureNanos = now;
        if (now - troubledSinceNanos > patienceNanos || now - errand.startNanos > patienceNanos || !hold(errand)) {
            return false;
        }
        failuresHeld++;
        return true;
    }

    synchronized int size() {
        return held.size();
    }

    private synchronized boolean hold(Errand errand) {
        if (!space.admitsMore(bytes) || (!holding && !releaseSoon())) {
            return false;
        }
        Held one = new Held(errand, errand.bytes());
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
        for (Errand next = next(failuresBefore); next != null; next = next(failuresBefore)) {
            try {
                next.attempt(routes, this);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(WaitingRoom.class).error("a call for the Set {} could not be sent", set, e);
            }
        }
    }

    private synchronized @Nullable Errand next(long failuresBefore) {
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
        return first.errand();
    }
}
