package dev.twinbook.gateway.kafka;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.slf4j.LoggerFactory;

/** Commits offsets only once Kafka has acknowledged the replies to everything before them. */
final class OffsetCommitter {
    private record PendingCommit(CompletableFuture<?> repliesStored, Map<TopicPartition, OffsetAndMetadata> offsets) {}

    private static final Duration INTERVAL = Duration.ofMillis(200);
    // A broker's default limit on an offset's metadata. An offset with more metadata stays uncommitted until fewer Sets
    // wait, which only means more repeats.
    private static final int MAX_METADATA_LENGTH = 4_096;

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicWatch watch;
    private final Deque<PendingCommit> unacknowledged = new ArrayDeque<>();
    private Map<TopicPartition, OffsetAndMetadata> safe = Map.of();
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();
    private MonotonicTime committedAt = MonotonicTime.now();

    OffsetCommitter(KafkaConsumer<byte[], byte[]> consumer, TopicWatch watch) {
        this.consumer = consumer;
        this.watch = watch;
    }

    void add(CompletableFuture<?> repliesStored, Map<TopicPartition, OffsetAndMetadata> offsets) {
        offsets.values().removeIf(offset -> offset.metadata().length() > MAX_METADATA_LENGTH);
        unacknowledged.add(new PendingCommit(repliesStored, offsets));
    }

    void commitIfDue() {
        if (committedAt.isOlderThan(INTERVAL)) {
            commit();
        }
    }

    /** Throws if a reply could not be stored. */
    void commit() {
        while (!unacknowledged.isEmpty()
                && unacknowledged.getFirst().repliesStored().isDone()) {
            unacknowledged.getFirst().repliesStored().join();
            safe = unacknowledged.removeFirst().offsets();
        }
        committedAt = MonotonicTime.now();
        if (!safe.equals(committed)) {
            // On a topic that was made anew, these offsets would skip commands.
            watch.check();
            try {
                consumer.commitSync(safe);
                committed = safe;
            } catch (RebalanceInProgressException e) {
                LoggerFactory.getLogger(OffsetCommitter.class)
                        .debug("the partitions' next owner repeats some commands", e);
            }
        }
    }

    void forget() {
        unacknowledged.clear();
        safe = Map.of();
        committed = safe;
    }
}
