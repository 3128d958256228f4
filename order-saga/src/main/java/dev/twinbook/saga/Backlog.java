package dev.twinbook.saga;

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
import org.jspecify.annotations.Nullable;

/**
 * The steps that one Set has open at one peer, and whose turn it is. Memory holds a bounded part of them. The rest are
 * only in the writer's state, and come back by a sweep, a page at a time. Times are as of {@link System#nanoTime}.
 */
final class Backlog {
    /** Steps that go to the peer together. */
    record Turn(List<Step> steps, int tries) {}

    private static final class Held {
        Step step;
        int tries;
        long dueNanos;

        Held(Step step, int tries) {
            this.step = step;
            this.tries = tries;
        }
    }

    private final Peer.Pace pace;
    private final Map<String, Held> held = new HashMap<>();
    private final Deque<Held> fresh = new ArrayDeque<>();
    private final Deque<Held> again = new ArrayDeque<>();
    private final Queue<Held> resting = new PriorityQueue<>(Comparator.comparingLong(step -> step.dueNanos));
    private int sagas;
    private boolean freshFirst;
    private @Nullable Long nextSweepNanos;
    private boolean sweeping;

    Backlog(Peer.Pace pace) {
        this.pace = pace;
    }

    /** A step as a committed event leaves it. */
    synchronized void changed(Step step, boolean justOpened, long nowNanos) {
        if (!step.state().unanswered()) {
            held.remove(step.id());
        } else if (held.containsKey(step.id())) {
            held.get(step.id()).step = step;
        } else {
            admit(step, justOpened ? fresh : again, justOpened ? 0 : 1, nowNanos);
        }
    }

    private void admit(Step step, Deque<Held> queue, int tries, long nowNanos) {
        if (queue.size() < pace.inMemory()) {
            Held admitted = new Held(step, tries);
            held.put(step.id(), admitted);
            queue.add(admitted);
        } else {
            sweepBy(nowNanos);
        }
    }

    /** New steps and old ones take turns, so that neither can starve the other. */
    synchronized @Nullable Turn nextTurn(long safeSeq, long nowNanos) {
        while (!resting.isEmpty() && resting.element().dueNanos <= nowNanos && again.size() < pace.inMemory()) {
            again.add(resting.remove());
        }
        for (int queue = 0; queue < 2 && sagas < pace.sagas(); queue++) {
            freshFirst = !freshFirst;
            Turn turn = take(freshFirst ? fresh : again, safeSeq, nowNanos);
            if (!turn.steps().isEmpty()) {
                sagas++;
                return turn;
            }
        }
        return null;
    }

    private Turn take(Deque<Held> queue, long safeSeq, long nowNanos) {
        List<Step> steps = new ArrayList<>();
        int tries = 0;
        while (!queue.isEmpty() && steps.size() < pace.batch()) {
            Held next = queue.element();
            boolean safe = next.step.opening().seq() <= safeSeq;
            if (!safe && next.tries == 0) {
                // Those behind it are later still.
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
        return new Turn(steps, tries);
    }

    /** Whichever of its steps are still unanswered wait for another turn. */
    synchronized void ended(Turn turn, long nowNanos) {
        sagas--;
        for (Step step : turn.steps()) {
            Held unanswered = held.get(step.id());
            if (unanswered != null) {
                rest(unanswered, nowNanos);
            }
        }
    }

    private void rest(Held step, long nowNanos) {
        if (resting.size() < pace.inMemory()) {
            step.dueNanos = nowNanos + pace.pauseAfter(++step.tries).toNanos();
            resting.add(step);
        } else {
            held.remove(step.step.id());
            sweepBy(nowNanos + pace.longestPause().toNanos());
        }
    }

    private void sweepBy(long nanos) {
        nextSweepNanos = nextSweepNanos == null ? nanos : Math.min(nextSweepNanos, nanos);
    }

    /** Whether to read the next page of the writer's state now. */
    synchronized boolean wantsPage(long nowNanos) {
        if (!sweeping && nextSweepNanos != null && nextSweepNanos <= nowNanos) {
            sweeping = true;
            nextSweepNanos = null;
        }
        return sweeping && again.isEmpty();
    }

    synchronized void swept(long nowNanos) {
        sweeping = false;
        if (nextSweepNanos != null) {
            // A sweep reads every peer's steps, so sweeps must not follow each other without a break.
            nextSweepNanos =
                    Math.max(nextSweepNanos, nowNanos + pace.firstPause().toNanos());
        }
    }

    /**
     * How soon to look again although nothing has happened; null for never.
     *
     * @param poll the wait for a gate, which announces nothing
     */
    synchronized @Nullable Duration nextLook(Duration poll, long nowNanos) {
        if (!fresh.isEmpty() || !again.isEmpty() || sweeping) {
            return poll;
        }
        long due = Math.min(
                resting.isEmpty() ? Long.MAX_VALUE : resting.element().dueNanos,
                nextSweepNanos == null ? Long.MAX_VALUE : nextSweepNanos);
        return due == Long.MAX_VALUE ? null : Duration.ofNanos(Math.max(due - nowNanos, poll.toNanos()));
    }

    synchronized int size() {
        return held.size();
    }
}
