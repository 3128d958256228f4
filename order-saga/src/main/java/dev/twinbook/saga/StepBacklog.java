package dev.twinbook.saga;

import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.Step;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps that one Set has open at one peer, and whose turn it is. First tries and queries take turns, and queries
 * never hold every call, so a first try waits only for earlier first tries.
 *
 * <p>Memory holds a bounded part of the steps. The rest are only in the writer's state, and come back a page at a time:
 * by the {@link #unsentScan} if they were never sent, and otherwise by the {@link #queryScan}. Times are as of {@link
 * System#nanoTime}.
 */
final class StepBacklog {
    /** Steps that go to the peer together. */
    record StepAttempt(List<Step> steps, int tries) {}

    /** Repeated scans of the steps in the writer's state. */
    interface Scan {
        /** Whether to read the next page now. */
        boolean wantsPage(long nowNanos);

        void found(Step step, long nowNanos);

        /** The last page has been read. */
        void finished(long nowNanos);
    }

    /** The steps whose opening events have these seqs. */
    private record SeqRange(long first, long last) {
        static boolean covers(@Nullable SeqRange range, Step step) {
            return range != null
                    && range.first <= step.opening().seq()
                    && step.opening().seq() <= range.last;
        }
    }

    private static final class TrackedStep {
        Step step;
        int tries;
        long dueNanos;

        TrackedStep(Step step, int tries) {
            this.step = step;
            this.tries = tries;
        }
    }

    final Scan unsentScan = new UnsentScan();
    final Scan queryScan = new QueryScan();

    private final StepPeer.CallLimits pace;
    private final CallLimiter limiter;
    private final Map<String, TrackedStep> held = new HashMap<>();
    private final Deque<TrackedStep> opened = new ArrayDeque<>();
    private final Deque<TrackedStep> unsentFromScan = new ArrayDeque<>();
    private final Deque<TrackedStep> queriesDue = new ArrayDeque<>();
    private final Deque<TrackedStep> queriesFromScan = new ArrayDeque<>();
    private final Queue<TrackedStep> resting = new PriorityQueue<>(Comparator.comparingLong(step -> step.dueNanos));

    /** The new steps that did not fit in memory. Later ones join them, so that they are not overtaken. */
    private @Nullable SeqRange overflow;

    /** The earlier overflow that the unsent scan is reading back. */
    private @Nullable SeqRange overflowInScan;

    private @Nullable Long nextQueryScanNanos;
    private boolean scanningQueries;
    private int sagas;
    private boolean queryIsNext;
    private boolean scannedQueryIsNext;

    StepBacklog(StepPeer.CallLimits pace, CallLimiter limiter) {
        this.limiter = limiter;
        this.pace = pace;
    }

    /** A step as a committed event leaves it, or as a new session finds it. */
    synchronized void changed(Step step, boolean justOpened, long nowNanos) {
        if (!step.state().unanswered()) {
            held.remove(step.id());
        } else if (held.containsKey(step.id())) {
            held.get(step.id()).step = step;
        } else if (justOpened) {
            admitNew(step);
        } else if (queriesFromScan.size() < pace.inMemory()) {
            admitQuery(step, nowNanos);
        } else {
            scanQueriesBy(nowNanos);
        }
    }

    private void admitNew(Step step) {
        long seq = step.opening().seq();
        if (overflow == null && opened.size() < pace.inMemory()) {
            admit(step, opened, 0);
        } else {
            overflow = new SeqRange(overflow == null ? seq : overflow.first(), seq);
        }
    }

    private void admitQuery(Step step, long nowNanos) {
        if (SeqRange.covers(overflow, step) || SeqRange.covers(overflowInScan, step)) {
            // The unsent scan may have passed this step already, so the next query scan must look again.
            scanQueriesBy(nowNanos + pace.pauses().max().toNanos());
        } else {
            admit(step, queriesFromScan, 1);
        }
    }

    private void admit(Step step, Deque<TrackedStep> queue, int tries) {
        TrackedStep admitted = new TrackedStep(step, tries);
        held.put(step.id(), admitted);
        queue.add(admitted);
    }

    synchronized @Nullable StepAttempt nextTurn(long safeSeq, long nowNanos) {
        while (!resting.isEmpty() && resting.element().dueNanos <= nowNanos && queriesDue.size() < pace.inMemory()) {
            queriesDue.add(resting.remove());
        }
        if (sagas == pace.sagas()) {
            return null;
        }
        for (Deque<TrackedStep> queue : queuesInTurn()) {
            if (queue.isEmpty()) {
                continue;
            }
            boolean query = queue.element().tries > 0;
            if (!limiter.tryAcquire(this, query, nowNanos)) {
                continue;
            }
            StepAttempt turn = take(queue, safeSeq, nowNanos);
            if (!turn.steps().isEmpty()) {
                sagas++;
                queryIsNext = turn.tries() == 0;
                if (turn.tries() > 0) {
                    scannedQueryIsNext = !scannedQueryIsNext;
                }
                return turn;
            }
            limiter.release(query);
        }
        return null;
    }

    private List<Deque<TrackedStep>> queuesInTurn() {
        List<Deque<TrackedStep>> queues = new ArrayList<>(List.of(unsentFromScan, opened));
        queues.addAll(
                queryIsNext ? 0 : queues.size(),
                scannedQueryIsNext ? List.of(queriesFromScan, queriesDue) : List.of(queriesDue, queriesFromScan));
        return queues;
    }

    private StepAttempt take(Deque<TrackedStep> queue, long safeSeq, long nowNanos) {
        List<Step> steps = new ArrayList<>();
        int tries = 0;
        while (!queue.isEmpty() && steps.size() < pace.batch()) {
            TrackedStep next = queue.element();
            boolean safe = next.step.opening().seq() <= safeSeq;
            if (!safe && next.tries == 0) {
                // It keeps its place as a first try until its event is safe.
                break;
            }
            queue.remove();
            if (!held.containsKey(next.step.id())) {
                continue;
            }
            if (safe) {
                steps.add(next.step);
                tries = next.tries;
            } else {
                rest(next, nowNanos);
            }
        }
        return new StepAttempt(steps, tries);
    }

    /** The peer is done with a turn. This must be told even after the epoch's end, as the limiter outlives it. */
    void asked(StepAttempt turn) {
        limiter.release(turn.tries() > 0);
    }

    /** Whichever of its steps are still unanswered wait for another turn. */
    synchronized void ended(StepAttempt turn, long nowNanos) {
        sagas--;
        for (Step step : turn.steps()) {
            TrackedStep unanswered = held.get(step.id());
            if (unanswered != null) {
                rest(unanswered, nowNanos);
            }
        }
    }

    private void rest(TrackedStep step, long nowNanos) {
        if (resting.size() < pace.inMemory()) {
            step.dueNanos = nowNanos + pace.pauses().pauseAfter(++step.tries).toNanos();
            resting.add(step);
        } else {
            held.remove(step.step.id());
            scanQueriesBy(nowNanos + pace.pauses().max().toNanos());
        }
    }

    private void scanQueriesBy(long nanos) {
        nextQueryScanNanos = nextQueryScanNanos == null ? nanos : Math.min(nextQueryScanNanos, nanos);
    }

    private boolean isMissing(Step step) {
        return step.state().unanswered() && !held.containsKey(step.id());
    }

    /** A scan admits every step of a page, so that none is passed over twice. It waits for room between pages. */
    private boolean hasRoomForPage(Deque<TrackedStep> queue) {
        return queue.size() < pace.inMemory() / 2;
    }

    /**
     * The time until the next poll if nothing happens meanwhile; null if no poll is needed.
     *
     * @param poll the interval for polling a closed gate, which gives no signal when it opens
     */
    synchronized @Nullable Duration nextPoll(Duration poll, long nowNanos) {
        boolean queued =
                !Stream.of(opened, unsentFromScan, queriesDue, queriesFromScan).allMatch(Deque::isEmpty);
        if (queued || scanningQueries || overflow != null || overflowInScan != null) {
            return poll;
        }
        long due = Math.min(
                resting.isEmpty() ? Long.MAX_VALUE : resting.element().dueNanos,
                nextQueryScanNanos == null ? Long.MAX_VALUE : nextQueryScanNanos);
        return due == Long.MAX_VALUE ? null : Duration.ofNanos(Math.max(due - nowNanos, poll.toNanos()));
    }

    /** Ends the pause of each step that waits to be asked about again. */
    synchronized void endPauses(long nowNanos) {
        // They all get the same time, so the queue stays in order.
        resting.forEach(step -> step.dueNanos = nowNanos);
        if (nextQueryScanNanos != null) {
            nextQueryScanNanos = nowNanos;
        }
    }

    /** Whether the peer is being asked, or should be now. */
    synchronized boolean isBusy(Duration poll, long nowNanos) {
        Duration next = nextPoll(poll, nowNanos);
        return sagas > 0 || (next != null && next.compareTo(poll) <= 0);
    }

    synchronized int size() {
        return held.size();
    }

    /** Reads an overflow back in one pass, which meets each of its steps once, so each is still a first try. */
    private final class UnsentScan implements Scan {
        @Override
        public boolean wantsPage(long nowNanos) {
            synchronized (StepBacklog.this) {
                if (overflowInScan == null && opened.isEmpty()) {
                    overflowInScan = overflow;
                    overflow = null;
                }
                return overflowInScan != null && hasRoomForPage(unsentFromScan);
            }
        }

        @Override
        public void found(Step step, long nowNanos) {
            synchronized (StepBacklog.this) {
                if (SeqRange.covers(overflowInScan, step) && isMissing(step)) {
                    admit(step, unsentFromScan, 0);
                }
            }
        }

        @Override
        public void finished(long nowNanos) {
            synchronized (StepBacklog.this) {
                overflowInScan = null;
            }
        }
    }

    /** Reads back the steps that the peer may have heard of. */
    private final class QueryScan implements Scan {
        @Override
        public boolean wantsPage(long nowNanos) {
            synchronized (StepBacklog.this) {
                if (!scanningQueries && nextQueryScanNanos != null && nextQueryScanNanos <= nowNanos) {
                    scanningQueries = true;
                    nextQueryScanNanos = null;
                }
                return scanningQueries && hasRoomForPage(queriesFromScan);
            }
        }

        @Override
        public void found(Step step, long nowNanos) {
            synchronized (StepBacklog.this) {
                if (isMissing(step)) {
                    admitQuery(step, nowNanos);
                }
            }
        }

        @Override
        public void finished(long nowNanos) {
            synchronized (StepBacklog.this) {
                scanningQueries = false;
                if (nextQueryScanNanos != null) {
                    // A scan reads every peer's steps, so scans must not follow each other without a break.
                    nextQueryScanNanos = Math.max(
                            nextQueryScanNanos, nowNanos + pace.pauses().first().toNanos());
                }
            }
        }
    }
}
