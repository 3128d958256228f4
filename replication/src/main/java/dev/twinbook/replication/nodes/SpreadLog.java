package dev.twinbook.replication.nodes;

import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.ForwardingSession;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A Set's log for one of a city's several nodes: it lets a preferred node go first, and hands the Set back to it. */
final class SpreadLog implements EventLog {
    /** Short enough for this city to open the Set before another would. */
    private static final Duration HEAD_START = Duration.ofMillis(300);

    private static final Duration WARM_FOR = Duration.ofSeconds(1);
    private static final Duration REVIEW_EVERY = Duration.ofMillis(250);
    private static final Duration MIN_HOLD = Duration.ofSeconds(1);
    private static final Duration MAX_HOLD = Duration.ofMinutes(5);
    private static final Duration CAME_BACK_WITHIN = Duration.ofSeconds(3);

    private final EventLog log;
    private final Supplier<Optional<String>> preferredOther;
    private final BooleanSupplier written;
    private volatile MonotonicTime caughtUp = MonotonicTime.longAgo();
    private volatile boolean writing;
    private MonotonicTime lastWritten = MonotonicTime.now();
    private MonotonicTime handedOver = MonotonicTime.longAgo();
    private Duration hold = MIN_HOLD;

    SpreadLog(EventLog log, Supplier<Optional<String>> preferredOther, BooleanSupplier written) {
        this.log = log;
        this.preferredOther = preferredOther;
        this.written = written;
    }

    /** A writer tries to open its log each time that it has caught up with it. */
    boolean isWarm() {
        return writing || !caughtUp.isOlderThan(WARM_FOR);
    }

    @Override
    public WriterSession open() {
        caughtUp = MonotonicTime.now();
        if (written.getAsBoolean()) {
            lastWritten = MonotonicTime.now();
        }
        Optional<String> other = preferredOther.get();
        if (other.isPresent() && !lastWritten.isOlderThan(HEAD_START)) {
            throw new UnavailableException("this node is a standby for " + other.get());
        }
        writing = true;
        try {
            WriterSession session = log.open();
            // A node that is handed the Set and fails to open it must not stop payments again and again.
            hold = handedOver.isOlderThan(CAME_BACK_WITHIN)
                    ? MIN_HOLD
                    : Collections.min(List.of(hold.multipliedBy(4), MAX_HOLD));
            return new Yielding(session);
        } catch (RuntimeException e) {
            writing = false;
            throw e;
        }
    }

    @Override
    public void disown() {
        writing = false;
        log.disown();
    }

    @Override
    public void object() {
        log.object();
    }

    private final class Yielding extends ForwardingSession {
        private final MonotonicTime opened = MonotonicTime.now();
        private MonotonicTime reviewed = MonotonicTime.now();

        Yielding(WriterSession session) {
            super(session);
        }

        @Override
        public void keepAlive() {
            if (reviewed.isOlderThan(REVIEW_EVERY) && opened.isOlderThan(hold)) {
                reviewed = MonotonicTime.now();
                Optional<String> other = preferredOther.get();
                if (other.isPresent()) {
                    handedOver = MonotonicTime.now();
                    throw new UnavailableException("it is moving to " + other.get());
                }
            }
            super.keepAlive();
        }

        @Override
        public void close() {
            caughtUp = MonotonicTime.now();
            lastWritten = MonotonicTime.now();
            writing = false;
            super.close();
        }
    }
}
