package dev.twinbook.ledger.writer;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the deadlines that are due, without scanning the state for every batch. */
final class DeadlineTimer {
    private static final int PAGE = 2_000;

    /** A scan goes no further than this, as the far future is full of removed deadlines. */
    private static final Duration HORIZON = Duration.ofSeconds(1);

    private final StateView state;
    private Instant noneBefore = Instant.EPOCH;

    DeadlineTimer(StateView state) {
        this.state = state;
    }

    Instant nextPoll() {
        return noneBefore;
    }

    void startOver() {
        noneBefore = Instant.EPOCH;
    }

    void note(Event event) {
        lowerTo(event.order() == null ? null : event.order().runningDeadline());
        lowerTo(event.hold() == null ? null : event.hold().deadline());
        lowerTo(
                event.type() == EventType.APPROVAL_REQUESTED
                        ? requireNonNull(event.approval()).deadline()
                        : null);
    }

    private void lowerTo(@Nullable Instant deadline) {
        if (deadline != null && deadline.isBefore(noneBefore)) {
            noneBefore = deadline;
        }
    }

    /** The earliest deadlines that are due; empty only when none is. */
    List<Deadline> due(Instant now) {
        if (now.isBefore(noneBefore)) {
            return List.of();
        }
        Instant horizon = now.plus(HORIZON);
        List<Deadline> next =
                state.scan(StateTable.DEADLINES, Deadline.keyAt(noneBefore), Deadline.keyAt(horizon), PAGE);
        noneBefore = next.isEmpty() ? horizon : next.get(0).time();
        return next.stream()
                .takeWhile(deadline -> !deadline.time().isAfter(now))
                .toList();
    }
}
