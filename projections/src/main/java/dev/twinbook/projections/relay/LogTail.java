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
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** One run of Debezium, which passes on each batch that is inserted into the log from now on. */
final class LogTail implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

    private final Consumer<Batch> batches;
    private final DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
    private final Thread thread;
    private volatile @Nullable String ending;
    private volatile boolean heard;
    private volatile MonotonicTime heardAt = MonotonicTime.now();

    LogTail(PostgresSettings postgres, String slot, Consumer<Batch> batches) {
        this.batches = batches;
        engine = DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(TailSettings.of(postgres, slot))
                .using((success, message, error) -> ending =
                        error == null ? String.valueOf(message) : rootOf(error).toString())
                .notifying(this::take)
                .build();
        thread = new Thread(engine, "debezium");
        thread.setDaemon(true);
        thread.start();
    }

    private void take(
            List<RecordChangeEvent<SourceRecord>> changes,
            DebeziumEngine.RecordCommitter<RecordChangeEvent<SourceRecord>> committer)
            throws InterruptedException {
        if (!changes.isEmpty()) {
            heardAt = MonotonicTime.now();
            heard = true;
            for (RecordChangeEvent<SourceRecord> change : changes) {
                if (change.record().topic().endsWith(".ledger.log")
                        && change.record().value() instanceof Struct value
                        && "c".equals(value.getString("op"))) {
                    batches.accept(batch(value.getStruct("after")));
                }
            }
            // Confirming before Kafka has them loses nothing: what Kafka lacks is sent from the table.
            committer.markProcessed(changes.get(changes.size() - 1));
        }
        committer.markBatchFinished();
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
