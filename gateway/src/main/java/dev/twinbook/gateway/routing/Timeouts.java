package dev.twinbook.gateway.routing;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Gives up on futures that take too long. One sweep serves them all, as a timer for each would cost more than a payment. */
final class Timeouts implements AutoCloseable {
    private record Watched(CompletableFuture<?> future, long dueNanos, Runnable giveUp) {}

    private static final int SWEEPS_PER_WAIT = 10;

    private final Deque<Watched> watched = new ArrayDeque<>();
    private final long timeoutNanos;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("router-timeouts", true));

    Timeouts(Duration timeout) {
        timeoutNanos = timeout.toNanos();
        long period = timeoutNanos / SWEEPS_PER_WAIT;
        sweeper.scheduleWithFixedDelay(this::sweep, period, period, TimeUnit.NANOSECONDS);
    }

    synchronized void watch(CompletableFuture<?> future, Runnable giveUp) {
        while (!watched.isEmpty() && watched.getFirst().future().isDone()) {
            watched.removeFirst();
        }
        watched.add(new Watched(future, System.nanoTime() + timeoutNanos, giveUp));
    }

    private void sweep() {
        List<Watched> overdue = new ArrayList<>();
        long now = System.nanoTime();
        synchronized (this) {
            watched.removeIf(one -> one.future().isDone());
            while (!watched.isEmpty() && now - watched.getFirst().dueNanos() > 0) {
                overdue.add(watched.removeFirst());
            }
        }
        overdue.forEach(one -> one.giveUp().run());
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }
}
