package dev.twinbook.runtime.watchdog;

import java.util.ArrayDeque;
import java.util.Deque;

/** Tells from a series of totals how long the oldest unanswered call has waited, so that no call needs a clock. */
public final class OldestWait {
    private record CallTotal(long begun, long atNanos) {}

    private static final int MAX_MARKS = 1_000;

    private final Deque<CallTotal> marks = new ArrayDeque<>();

    /** It may be short by the time between two calls of this. */
    public long oldestNanos(CallCounter.CallTotals totals, long nowNanos) {
        if (marks.isEmpty() || (marks.getLast().begun() < totals.begun() && marks.size() < MAX_MARKS)) {
            marks.add(new CallTotal(totals.begun(), nowNanos));
        }
        while (!marks.isEmpty() && marks.getFirst().begun() <= totals.ended()) {
            marks.removeFirst();
        }
        return marks.isEmpty() ? 0 : nowNanos - marks.getFirst().atNanos();
    }
}
