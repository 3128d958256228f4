package dev.twinbook.saga.notify;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.NoticeQueues;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.saga.calls.CallLimiter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One endpoint's notices under way. Each endpoint has its own, so that a dead one delays no other. One thread uses it. */
final class EndpointQueue {
    /**
     * What the writer's state has for the lane.
     *
     * @param floor no notice is due before this, now or later
     * @param next when the first of the others is due; null if there are none
     */
    record QueuedNotice(
            List<Notice> due, Instant floor, @Nullable Instant next) {}

    private static final int MIN_CALLS = 2;
    private static final int INITIAL_CALLS = 4;
    private static final Duration PAUSE_PER_CALL = Duration.ofNanos(20_000);
    private static final int FAILURES_OF_THE_DEAD = 8;
    private static final Duration PAUSE_OF_THE_DEAD = Duration.ofSeconds(1);

    final EndpointInSet endpoint;
    final CallLimiter limiter;
    final Set<Long> underWay = new HashSet<>();
    boolean looking;
    boolean lookAgain;

    @Nullable
    ScheduledFuture<?> alarm;

    /** Scans start here, to skip the markers that RocksDB keeps of deleted keys. */
    Instant floor = Instant.EPOCH;

    MonotonicTime restsUntil = MonotonicTime.longAgo();
    private final FirstTries firstTries;
    private int failuresInARow;

    EndpointQueue(EndpointInSet endpoint, CallLimiter limiter) {
        this.endpoint = endpoint;
        this.limiter = limiter;
        this.firstTries = new FirstTries(endpoint.id());
    }

    static CallLimiter limiterFor(Webhook webhook) {
        return CallLimiter.adaptive(MIN_CALLS, INITIAL_CALLS, webhook.callsAtOnce(), WebhookSender.TIMEOUT);
    }

    /** While other Sets use every call it is still 1, so that this one gets in line. */
    int room() {
        return Math.min(limiter.limit() - underWay.size(), Math.max(1, limiter.limit() - limiter.inFlight()));
    }

    /** A look costs the writer time for each notice under way, so a busy queue looks less often and takes more. */
    void pauseAfterLook() {
        Duration pause = PAUSE_PER_CALL.multipliedBy(underWay.size());
        if (pause.compareTo(restsUntil.remaining()) > 0) {
            restsUntil = MonotonicTime.in(pause);
        }
    }

    /** A dead endpoint gets few calls, however much it is owed. */
    void ended(long number, boolean delivered) {
        underWay.remove(number);
        failuresInARow = delivered ? 0 : Math.min(FAILURES_OF_THE_DEAD, failuresInARow + 1);
        if (failuresInARow == FAILURES_OF_THE_DEAD) {
            restsUntil = MonotonicTime.in(PAUSE_OF_THE_DEAD);
        }
    }

    static Optional<Instant> nextTry(StateView state, String id) {
        return state.scan(StateTable.DUE_NOTICES, Notice.dueKeyAt(id, Instant.EPOCH), id + "/~", 1).stream()
                .findFirst()
                .map(link ->
                        NoticeQueues.find(state, id, link.number()).progress().nextTry());
    }

    /**
     * The question for the writer's thread.
     *
     * @param logTime a time that the log has reached
     */
    Function<StateView, QueuedNotice> question(Supplier<Instant> logTime) {
        String id = endpoint.id();
        String from = Notice.dueKeyAt(id, floor);
        Set<Long> busy = Set.copyOf(underWay);
        int room = Math.max(1, room());
        int limit = busy.size() + room;
        return state -> {
            Instant now = LedgerClock.now();
            Instant reached = logTime.get();
            Instant lowest = reached;
            Instant next = null;
            List<Notice> due = new ArrayList<>();
            boolean first = true;
            for (Notice.QueueLink link : state.scan(StateTable.DUE_NOTICES, from, id + "/~", limit)) {
                // Only the first gives the floor, so the others under way need not be read.
                if (!first && busy.contains(link.number())) {
                    continue;
                }
                first = false;
                Notice notice = NoticeQueues.find(state, id, link.number());
                Instant turn = requireNonNull(notice.progress().nextTry());
                lowest = turn.isBefore(lowest) ? turn : lowest;
                if (turn.isAfter(now)) {
                    next = turn;
                    break;
                }
                if (!busy.contains(link.number()) && due.size() < room) {
                    due.add(notice);
                }
            }
            List<Notice> chosen = Stream.concat(firstTries.aheadOf(due, state, busy, reached).stream(), due.stream())
                    .distinct()
                    .limit(room)
                    .toList();
            return new QueuedNotice(chosen, lowest, next);
        };
    }
}
