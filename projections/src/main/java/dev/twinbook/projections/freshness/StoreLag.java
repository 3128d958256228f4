package dev.twinbook.projections.freshness;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/**
 * How far one store is behind one Set's log, and how fast bulk work may add to that log. It is told the time, and
 * counts an event's age from when it first saw the event, so no two machines' clocks are compared.
 */
final class StoreLag {
    private record Sample(long nanos, long seq) {}

    /** The events a second that a store is assumed to take before its speed is measured. */
    private static final double FIRST_SPEED = 10_000;

    /** Bulk work never stops, since a store can also lag for other reasons. */
    private static final double MIN_RATE = 200;

    private static final double MIN_SPEED = 50;
    private static final double MIN_SHARE = 0.02;
    private static final double MAX_TIMES_SPEED = 4;

    /** A store that has been fresh for this long sets no limit on a backlog of up to {@link #FREE_EVENTS}. */
    private static final long FRESH_NANOS = Duration.ofSeconds(10).toNanos();

    private static final long FREE_EVENTS = 10_000;
    private static final long MAX_WRITE_NANOS = Duration.ofSeconds(20).toNanos();

    private final long maxAgeNanos;

    /** When each head that the store lacks was first seen. */
    private final Deque<Sample> lacking = new ArrayDeque<>();

    /** The store's latest moves since it last had the whole log. */
    private final Deque<Sample> moves = new ArrayDeque<>();

    private StoreState state = StoreState.DOWN;
    private long nowNanos;
    private long headSeq;
    private long storedSeq;
    private long refilledAtSeq;
    private long writeNanos;
    private long staleAtNanos;
    private double speed = FIRST_SPEED;

    /** The part of the store's speed that is left for this node's bulk work. Other nodes and single payments take the rest. */
    private double share = 1;

    /** The part of the backlog that grew while nothing was slowed. Half of the store's speed goes to working it off. */
    private double arrears;

    /** @param maxAge at which bulk work is slowest; under a full load, the store's age settles around half of it */
    StoreLag(Duration maxAge, long nowNanos) {
        maxAgeNanos = maxAge.toNanos();
        staleAtNanos = nowNanos - FRESH_NANOS;
    }

    /** @param stored 0 if the store has nothing of the Set */
    void observe(long nanos, long head, long stored) {
        long elapsedNanos = nanos - nowNanos;
        noteHead(nanos, head);
        boolean wasSlowing = state.slowsBulkWork();
        if (stored < storedSeq || (state == StoreState.DOWN && stored == 0)) {
            refilledAtSeq = head;
        }
        if (stored < storedSeq || state == StoreState.DOWN) {
            moves.clear();
        } else if (stored > storedSeq) {
            noteMove(stored);
        }
        storedSeq = stored;
        while (!lacking.isEmpty() && lacking.getFirst().seq() <= stored) {
            lacking.removeFirst();
        }
        if (moves.isEmpty() || events() == 0) {
            moves.clear();
            moves.add(new Sample(nanos, stored));
        }
        if (events() == 0) {
            writeNanos = Math.min(writeNanos, maxAgeNanos);
        }
        refilledAtSeq = Math.min(refilledAtSeq, head);
        arrears = wasSlowing ? Math.min(arrears, (double) events()) : (double) events();
        state = presentState();
        adjustShare(elapsedNanos);
        if (ageNanos() > maxAgeNanos / 4 || share < 1) {
            staleAtNanos = nanos;
        } else if (hasBeenFresh()) {
            speed = Math.max(speed, FIRST_SPEED);
        }
    }

    void observeDown(long nanos, long head) {
        noteHead(nanos, head);
        state = StoreState.DOWN;
    }

    private void noteHead(long nanos, long head) {
        nowNanos = nanos;
        if (head < headSeq) {
            lacking.clear();
        }
        headSeq = head;
        Sample last = lacking.peekLast();
        if (last == null || last.seq() < head) {
            // A store that stands still for days needs few samples, since an age may be 1% too high.
            boolean close = last != null && nanos - last.nanos() < ageNanos() / 100;
            lacking.addLast(new Sample(close ? lacking.removeLast().nanos() : nanos, head));
        }
    }

    private void noteMove(long stored) {
        writeNanos = Math.min(MAX_WRITE_NANOS, nowNanos - moves.getLast().nanos());
        Sample from = moves.removeFirst();
        while (!moves.isEmpty() && nowNanos - moves.getFirst().nanos() >= maxAgeNanos) {
            from = moves.removeFirst();
        }
        moves.addFirst(from);
        moves.addLast(new Sample(nowNanos, stored));
        double measured = (stored - from.seq()) * 1e9 / Math.min(MAX_WRITE_NANOS, nowNanos - from.nanos());
        // A fresh store may only have had too little to do.
        speed = Math.max(measured, ageNanos() > maxAgeNanos / 2 ? MIN_SPEED : speed);
        arrears = Math.max(0, arrears - (stored - storedSeq) / 2.0);
    }

    private StoreState presentState() {
        if (nowNanos - moves.getLast().nanos() > maxAgeNanos + writeNanos * 3 / 2) {
            return StoreState.STUCK;
        }
        if (storedSeq < refilledAtSeq) {
            return StoreState.REFILLING;
        }
        return arrears > 0 ? StoreState.CATCHING_UP : StoreState.FOLLOWING;
    }

    /** The share falls while the store is older than half the greatest age, and rises while it is younger. */
    private void adjustShare(long elapsedNanos) {
        if (state.slowsBulkWork()) {
            double excess = Math.min(1, 2 * expectedAgeNanos() / maxAgeNanos - 1);
            double step = Math.min(1, (double) elapsedNanos / maxAgeNanos);
            share = Math.min(1, Math.max(MIN_SHARE, share * Math.exp(-excess * step)));
        }
    }

    private boolean hasBeenFresh() {
        return nowNanos - staleAtNanos >= FRESH_NANOS;
    }

    /** In commands a second: the store's own speed at half the greatest age, more below that age, and less above it. */
    double bulkRate() {
        if (!state.slowsBulkWork() || (hasBeenFresh() && events() <= FREE_EVENTS)) {
            return Double.POSITIVE_INFINITY;
        }
        return Math.max(MIN_RATE, share * speed * Math.min(MAX_TIMES_SPEED, maxAgeNanos / expectedAgeNanos() - 1));
    }

    /** A long backlog predicts a high age before that age is measured. */
    private double expectedAgeNanos() {
        return Math.max((events() - arrears) * 1e9 / speed, arrears > 0 ? 0 : (double) ageNanos());
    }

    private long events() {
        return Math.max(0, headSeq - storedSeq);
    }

    private long ageNanos() {
        return lacking.isEmpty() || events() == 0
                ? 0
                : nowNanos - lacking.getFirst().nanos();
    }

    LagMonitor.Status status(String store, String set) {
        return new LagMonitor.Status(store, set, state, events(), TimeUnit.NANOSECONDS.toMillis(ageNanos()));
    }
}
