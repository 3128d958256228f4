package dev.twinbook.projections.relay;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.FailureLog;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link LogTail} running. While there is none, the relay goes on from the table, only later. */
final class TailSupervisor implements AutoCloseable {
    private static final Duration BEAT_EVERY = Duration.ofSeconds(2);
    private static final Duration MAX_SILENCE = Duration.ofSeconds(60);
    private static final ExponentialBackoff RETRIES =
            new ExponentialBackoff(Duration.ofMillis(500), Duration.ofSeconds(30));

    private final PostgresSettings postgres;
    private final ReplicationSlot slot;
    private final Consumer<Batch> batches;
    private final Runnable slotWasDropped;
    private final FailureLog failures = new FailureLog("the log's replication slot");
    private volatile @Nullable LogTail tail;
    private boolean wasLive;
    private long failedStarts;
    private MonotonicTime startAt = MonotonicTime.now();
    private MonotonicTime beatAt = MonotonicTime.now();

    TailSupervisor(PostgresSettings postgres, ReplicationSlot slot, Consumer<Batch> batches, Runnable slotWasDropped) {
        this.slotWasDropped = slotWasDropped;
        this.postgres = postgres;
        this.slot = slot;
        this.batches = batches;
    }

    void step() {
        try {
            LogTail current = tail;
            if (current != null) {
                keep(current);
            } else if (startAt.hasPassed()) {
                if (wasLive && slot.wasLost()) {
                    slotWasDropped.run();
                }
                wasLive = false;
                slot.drop();
                slot.requireNotTakenForStandby();
                tail = new LogTail(postgres, slot.name(), batches);
            }
        } catch (RuntimeException e) {
            failures.report(e);
            endTail();
            startAt = MonotonicTime.in(RETRIES.pauseAfter(++failedStarts));
        }
    }

    private void keep(LogTail current) {
        wasLive |= current.wasHeard();
        current.requireAlive(MAX_SILENCE);
        if (current.isLive()) {
            failures.clear();
            failedStarts = 0;
        }
        if (!current.isLive() || beatAt.hasPassed()) {
            // Before the beat, so that Debezium waits at this one in place of the last.
            current.gate.release();
            slot.beat();
            beatAt = MonotonicTime.in(BEAT_EVERY);
        }
    }

    /** While the log is idle, Debezium runs only once for each heartbeat. */
    void setIdle(boolean idle) {
        LogTail current = tail;
        if (current == null) {
            return;
        }
        if (idle && current.isLive()) {
            current.gate.shut();
        } else {
            current.gate.open();
        }
    }

    boolean isLive() {
        LogTail current = tail;
        return current != null && current.isLive();
    }

    @Nullable
    String problem() {
        return failures.problem();
    }

    @Override
    public void close() {
        wasLive = false;
        endTail();
    }

    private void endTail() {
        LogTail current = tail;
        tail = null;
        if (current != null) {
            current.close();
        }
    }
}
