package dev.twinbook.replication.relay;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.ledger.watch.Trouble;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link LogTail} running. While there is none, the relay goes on from the table, only later. */
final class Tailing implements AutoCloseable {
    private static final Duration BEAT_EVERY = Duration.ofSeconds(2);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);
    private static final Duration FIRST_RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    private final PostgresSettings postgres;
    private final Slot slot;
    private final Consumer<Batch> batches;
    private final Runnable slotWasDropped;
    private final Trouble trouble = new Trouble("the log's replication slot");
    private volatile @Nullable LogTail tail;
    private boolean wasLive;
    private long retryNanos = FIRST_RETRY.toNanos();
    private long startAtNanos = System.nanoTime();
    private long beatAtNanos = System.nanoTime();

    Tailing(PostgresSettings postgres, Slot slot, Consumer<Batch> batches, Runnable slotWasDropped) {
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
            } else if (System.nanoTime() - startAtNanos >= 0) {
                if (wasLive && slot.wasLost()) {
                    slotWasDropped.run();
                }
                wasLive = false;
                slot.drop();
                tail = new LogTail(postgres, slot.name(), batches);
            }
        } catch (RuntimeException e) {
            trouble.report(e);
            endTail();
            startAtNanos = System.nanoTime() + retryNanos;
            retryNanos = Math.min(2 * retryNanos, LONGEST_RETRY.toNanos());
        }
    }

    private void keep(LogTail current) {
        wasLive |= current.wasHeard();
        current.requireAlive(LONGEST_SILENCE);
        if (current.isLive()) {
            trouble.clear();
            retryNanos = FIRST_RETRY.toNanos();
        }
        if (!current.isLive() || System.nanoTime() - beatAtNanos >= 0) {
            slot.beat();
            beatAtNanos = System.nanoTime() + BEAT_EVERY.toNanos();
        }
    }

    boolean isLive() {
        LogTail current = tail;
        return current != null && current.isLive();
    }

    @Nullable
    String problem() {
        return trouble.problem();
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
