package dev.twinbook.gateway.protection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/**
 * The bulk work that waits for one Set, behind a token bucket whose rate changes. Work of any size goes once the bucket
 * is out of debt, and the work after it waits for that debt. Rates are in commands a second.
 */
final class BulkQueue {
    private record Waiting(int commands, long sinceNanos, CompletableFuture<Boolean> turn) {
        /** A short array passes long ones that came up to two seconds before it. */
        long rank() {
            return sinceNanos + Math.min(commands, 2_000) * 1_000_000L;
        }
    }

    private static final double BURST_SECONDS = 0.1;

    private final long maxDelayNanos;
    private final Queue<Waiting> waiting = new PriorityQueue<>(Comparator.comparingLong(Waiting::rank));
    private double tokens;
    private long filledAtNanos;

    BulkQueue(Duration maxDelay, long nowNanos) {
        maxDelayNanos = maxDelay.toNanos();
        filledAtNanos = nowNanos;
    }

    /** @return completes with true at its turn, or with false after the longest delay */
    synchronized CompletableFuture<Boolean> add(int commands, double rate, long nowNanos) {
        fill(rate, nowNanos);
        if (waiting.isEmpty() && take(commands, rate)) {
            return completedFuture(true);
        }
        Waiting work = new Waiting(commands, nowNanos, new CompletableFuture<>());
        waiting.add(work);
        return work.turn();
    }

    /** @return what ends the waits that are over; the caller runs it outside this lock */
    synchronized List<Runnable> release(double rate, long nowNanos) {
        fill(rate, nowNanos);
        List<Runnable> ends = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Waiting first = waiting.element();
            boolean came = take(first.commands(), rate);
            if (!came && nowNanos - first.sinceNanos() < maxDelayNanos) {
                break;
            }
            waiting.remove();
            ends.add(() -> first.turn().complete(came));
        }
        return ends;
    }

    private void fill(double rate, long nowNanos) {
        double seconds = Math.max(0, nowNanos - filledAtNanos) / 1e9;
        tokens = Double.isInfinite(rate) ? 0 : Math.min(rate * BURST_SECONDS, tokens + rate * seconds);
        filledAtNanos = Math.max(filledAtNanos, nowNanos);
    }

    private boolean take(int commands, double rate) {
        if (tokens < 0 || rate == 0) {
            return false;
        }
        tokens -= Double.isInfinite(rate) ? 0 : commands;
        return true;
    }

    synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }
}
