package dev.twinbook.saga.notify;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.rules.NoticeQueues;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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

    private static final int NARROWEST = 2;
    private static final int WIDEST = 64;
    private static final int FAILURES_OF_THE_DEAD = 8;
    private static final Duration PAUSE_OF_THE_DEAD = Duration.ofSeconds(1);

    final Webhook webhook;
    final Set<Long> underWay = new HashSet<>();
    boolean looking;
    boolean lookAgain;

    @Nullable
    ScheduledFuture<?> alarm;

    /** Scans start here, to skip the markers that RocksDB keeps of deleted keys. */
    Instant floor = Instant.EPOCH;

    Instant restsUntil = Instant.EPOCH;
    private final FirstTries firstTries;
    private int width = 2 * NARROWEST;
    private int failuresInARow;

    EndpointQueue(Webhook webhook) {
        this.webhook = webhook;
        this.firstTries = new FirstTries(webhook.id());
    }

    int room() {
        return width - underWay.size();
    }

    /** An endpoint earns more calls at once by answering, and a dead one gets few, however much it is owed. */
    void ended(long number, boolean delivered) {
        underWay.remove(number);
        width = delivered ? Math.min(WIDEST, width + 1) : Math.max(NARROWEST, width / 2);
        failuresInARow = delivered ? 0 : Math.min(FAILURES_OF_THE_DEAD, failuresInARow + 1);
        if (failuresInARow == FAILURES_OF_THE_DEAD) {
            restsUntil = Instant.now().plus(PAUSE_OF_THE_DEAD);
        }
    }

    /**
     * The question for the writer's thread.
     *
     * @param logTime a time that the log has reached
     */
    Function<StateView, QueuedNotice> question(Supplier<Instant> logTime) {
        String id = webhook.id();
        String from = Notice.dueKeyAt(id, floor);
        Set<Long> busy = Set.copyOf(underWay);
        int limit = width;
        int room = room();
        return state -> {
            Instant now = Instant.now();
            Instant reached = logTime.get();
            Instant lowest = reached;
            Instant next = null;
            List<Notice> due = new ArrayList<>();
            for (Notice.QueueLink link : state.scan(StateTable.DUE_NOTICES, from, id + "/~", limit)) {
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
