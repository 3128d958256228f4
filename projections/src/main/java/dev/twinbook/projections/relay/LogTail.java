package dev.twinbook.projections.relay;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.time.MonotonicTime;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** One run of Debezium, which passes on each batch that is inserted into the log from now on. */
final class LogTail implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

    /** Above this rate, a pause after each delivery makes the next one larger, which is cheaper for every later stage. */
    private static final long BUSY_EVENTS_A_SECOND = 12_000;

    private static final Duration BUSY_PAUSE = Duration.ofMillis(80);

    /** One delivery says too little about the rate, as a late one holds two intervals' events. */
    private static final Duration RATE_WINDOW = Duration.ofSeconds(1);

    private final String name = "twinbook-" + UUID.randomUUID();
    final TailGate gate = new TailGate();
    private final Consumer<Batch> batches;
    private final DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
    private final Thread thread;
    private volatile @Nullable String ending;
    private volatile @Nullable RecordChangeEvent<SourceRecord> lastBeat;
    private volatile boolean heard;
    private MonotonicTime windowStart = MonotonicTime.now();
    private long eventsInWindow;
    private boolean busy;
    private volatile MonotonicTime heardAt = MonotonicTime.now();

    LogTail(PostgresSettings postgres, String slot, Consumer<Batch> batches) {
        this.batches = batches;
        engine = DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(TailSettings.of(postgres, slot, name))
                .using((success, message, error) -> ending =
                        error == null ? String.valueOf(message) : rootOf(error).toString())
                .notifying(this::take)
                .build();
        HeartbeatProcessor.GATES.put(name, gate);
        thread = new Thread(engine, "debezium");
        thread.setDaemon(true);
        thread.start();
    }

    private void take(
            List<RecordChangeEvent<SourceRecord>> changes,
            DebeziumEngine.RecordCommitter<RecordChangeEvent<SourceRecord>> committer)
            throws InterruptedException {
        long events = 0;
        if (!changes.isEmpty()) {
            heardAt = MonotonicTime.now();
            heard = true;
            for (RecordChangeEvent<SourceRecord> change : changes) {
                if (change.record().topic().endsWith(".books." + HeartbeatProcessor.TABLE)) {
                    confirmBeatBefore(change, committer);
                } else if (change.record().topic().endsWith(".ledger.log")
                        && change.record().value() instanceof Struct value
                        && "c".equals(value.getString("op"))) {
                    Batch batch = batch(value.getStruct("after"));
                    events += batch.lastSeq() - batch.firstSeq() + 1;
                    batches.accept(batch);
                }
            }
            if (isBusyAfter(events) && changes.size() < TailSettings.MAX_DELIVERY) {
                Thread.sleep(BUSY_PAUSE.toMillis());
            }
        }
        committer.markBatchFinished();
        if (events == 0) {
            gate.pass();
        }
    }

    /**
     * The relay writes a heartbeat only once the one before has been committed, so a synchronous standby has all that is
     * confirmed here. PostgreSQL may take this connection for a standby, and would then acknowledge whatever it confirms.
     * Confirming before Kafka has the batches loses nothing: what Kafka lacks is sent from the table.
     */
    private void confirmBeatBefore(
            RecordChangeEvent<SourceRecord> beat,
            DebeziumEngine.RecordCommitter<RecordChangeEvent<SourceRecord>> committer)
            throws InterruptedException {
        if (lastBeat != null) {
            committer.markProcessed(lastBeat);
        }
        lastBeat = beat;
    }

    private boolean isBusyAfter(long events) {
        eventsInWindow += events;
        if (windowStart.isOlderThan(RATE_WINDOW)) {
            busy = eventsInWindow * 1_000
                    > BUSY_EVENTS_A_SECOND * windowStart.age().toMillis();
            windowStart = MonotonicTime.now();
            eventsInWindow = 0;
        }
        return busy;
    }

    private static Batch batch(Struct row) {
        return new Batch(
                row.getString("set_name"),
                row.getInt32("format"),
                row.getInt64("generation"),
                row.getInt64("first_seq"),
                row.getInt64("last_seq"),
                row.getInt64("epoch"),
                Instant.parse(row.getString("time")),
                Hash.of(row.getBytes("previous_hash")),
                Hash.of(row.getBytes("hash")),
                row.getBytes("payload"));
    }

    private static Throwable rootOf(Throwable error) {
        Throwable cause = error.getCause();
        return cause == null ? error : rootOf(cause);
    }

    /** Whether a change has come through, and it has not ended since. */
    boolean wasHeard() {
        return heard;
    }

    boolean isLive() {
        return heard && ending == null;
    }

    /** @throws UnavailableException if it has ended, or has been silent for too long */
    void requireAlive(Duration silence) {
        if (ending != null) {
            throw new UnavailableException("Debezium has stopped: " + ending);
        }
        if (heardAt.isOlderThan(silence)) {
            throw new UnavailableException("Debezium has passed on nothing for " + silence.toSeconds() + " s");
        }
    }

    @Override
    public void close() {
        HeartbeatProcessor.GATES.remove(name);
        gate.open();
        Thread closer = new Thread(this::stop, "debezium-stop");
        closer.setDaemon(true);
        closer.start();
        try {
            closer.join(CLOSE_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stop() {
        while (thread.isAlive() && ending == null) {
            try {
                engine.close();
                return;
            } catch (IOException | RuntimeException refusedWhileStarting) {
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
    }
}
