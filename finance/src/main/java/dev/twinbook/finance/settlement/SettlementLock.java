package dev.twinbook.finance.settlement;

import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * One run's turn to settle or to make a payment file, across all nodes. Command ids keep one day from being paid twice; this keeps the runs of two
 * days from both counting the same money. It lapses if its node dies.
 */
public final class SettlementLock implements AutoCloseable {
    /** @param until changes with each renewal */
    private record Holder(String run, Instant until) {}

    private static final String KEY = "settling";
    private static final Duration LENGTH = Duration.ofSeconds(45);
    private static final Duration RENEW_AFTER = Duration.ofSeconds(10);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    private final String run = UUID.randomUUID().toString();
    private final ControlWriter control;
    private final Caller caller;
    private final InstantSource clock;
    private MonotonicTime renewedAt = MonotonicTime.now();
    private Optional<Holder> lastSeen = Optional.empty();
    private MonotonicTime firstSeenAt = MonotonicTime.now();

    /** Waits for the run before it. */
    public SettlementLock(ControlWriter control, Caller caller, InstantSource clock, Progress progress) {
        this.control = control;
        this.caller = caller;
        this.clock = clock;
        while (!claim(this::isFree)) {
            progress.at("waiting for another settlement to end", 0, 0);
            Waiting.sleep(POLL_INTERVAL);
        }
    }

    /** Two nodes' clocks may differ, so a lock lapses only once this node has seen it unchanged for its length. */
    private boolean isFree(Optional<Holder> stored) {
        if (!stored.equals(lastSeen)) {
            lastSeen = stored;
            firstSeenAt = MonotonicTime.now();
        }
        return stored.isEmpty() || firstSeenAt.isOlderThan(LENGTH);
    }

    /** Comes before each batch of commands. */
    public void keep() {
        if (renewedAt.isOlderThan(RENEW_AFTER) && !claim(this::isMine)) {
            throw new UnavailableException("another settlement has taken over; it is safe to run this one again");
        }
    }

    private boolean claim(Predicate<Optional<Holder>> allowed) {
        Instant now = clock.instant();
        renewedAt = MonotonicTime.now();
        return isMine(control.update(
                caller,
                KEY,
                Holder.class,
                stored -> allowed.test(stored) ? Optional.of(new Holder(run, now.plus(LENGTH))) : stored));
    }

    private boolean isMine(Optional<Holder> stored) {
        return stored.filter(holder -> holder.run.equals(run)).isPresent();
    }

    @Override
    public void close() {
        control.update(caller, KEY, Holder.class, stored -> isMine(stored) ? Optional.empty() : stored);
    }
}
