package dev.twinbook.gateway.kafka;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The intake's loop. While the writers decide one poll's commands, the next poll is decoded and the last one's replies
 * travel. After any failure it is thrown away, and a new one starts from the committed offsets.
 */
final class CommandFeed implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(CommandFeed.class);
    private static final Duration IDLE_POLL = Duration.ofMillis(200);

    /** A record ends any poll at once. The shorter one lets offsets be committed soon after the last. */
    private static final Duration SILENT_POLL = Duration.ofSeconds(1);

    private static final Duration SILENT_AFTER = Duration.ofSeconds(5);
    private static final Duration RETRYING_POLL = Duration.ofMillis(20);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final PollBudget budget;
    private final RecordDecoder sorter;
    private final IntakeDispatcher dispatcher;
    private final RetryTopics retryTopics;
    private final ReplyProducer outbox;
    private final OffsetCommitter checkpoints;
    /** For each partition, the offset after the last record that was dispatched. */
    private final Map<TopicPartition, Long> dispatched = new HashMap<>();
    /** For each partition whose next record cannot be read yet, why not. */
    private final Map<TopicPartition, String> heldUp = new HashMap<>();

    private MonotonicTime pausedAt = MonotonicTime.longAgo();
    private MonotonicTime busyAt = MonotonicTime.now();
    private boolean failed;

    CommandFeed(
            KafkaConsumer<byte[], byte[]> consumer,
            PollBudget budget,
            RecordDecoder sorter,
            IntakeDispatcher dispatcher,
            RetryTopics retryTopics,
            ReplyProducer outbox,
            TopicWatch watch) {
        this.consumer = consumer;
        this.budget = budget;
        this.sorter = sorter;
        this.dispatcher = dispatcher;
        this.retryTopics = retryTopics;
        this.outbox = outbox;
        this.checkpoints = new OffsetCommitter(consumer, watch);
    }

    void turn() {
        budget.renew();
        ConsumerRecords<byte[], byte[]> records = consumer.poll(pollLimit());
        if (!records.isEmpty()
                || !heldUp.isEmpty()
                || dispatcher.isBusy()
                || !dispatcher.waitingSets().isEmpty()) {
            busyAt = MonotonicTime.now();
        }
        List<DecodedCommand> commands = new ArrayList<>(records.count());
        Map<TopicPartition, Long> reached = new HashMap<>();
        records.partitions().forEach(partition -> reached.put(partition, sort(partition, records, commands)));
        dispatcher.settle();
        dispatcher.retryParked();
        checkpoint();
        dispatcher.send(commands);
        dispatched.putAll(reached);
        checkpoints.commitIfDue();
        if (pausedAt.isOlderThan(RETRY_PAUSE)) {
            consumer.resume(consumer.paused());
        }
    }

    /** Why a partition waits; null if none does. */
    @Nullable
    String waiting() {
        return heldUp.values().stream().findFirst().orElse(null);
    }

    private Duration pollLimit() {
        if (dispatcher.isBusy()) {
            return Duration.ZERO;
        }
        if (!dispatcher.waitingSets().isEmpty()) {
            return RETRYING_POLL;
        }
        return busyAt.isOlderThan(SILENT_AFTER) ? SILENT_POLL : IDLE_POLL;
    }

    /** @return the offset after the last record that could be read */
    private long sort(
            TopicPartition partition, ConsumerRecords<byte[], byte[]> records, List<DecodedCommand> commands) {
        heldUp.remove(partition);
        for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
            if (PollBudget.leftOut(record.value())) {
                consumer.seek(partition, record.offset());
                return record.offset();
            }
            try {
                sorter.sort(record, commands::add);
            } catch (RetryLaterException e) {
                consumer.seek(partition, record.offset());
                heldUp.put(partition, String.valueOf(e.getMessage()));
                consumer.pause(List.of(partition));
                pausedAt = MonotonicTime.now();
                return record.offset();
            }
        }
        return requireNonNull(records.nextOffsets().get(partition)).offset();
    }

    private void checkpoint() {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        dispatched.forEach((partition, offset) -> offsets.put(
                partition,
                new OffsetAndMetadata(offset, ParkedCommands.write(dispatcher.backlogsOf(partition.partition())))));
        checkpoints.add(outbox.seal(), offsets);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        consumer.committed(new HashSet<>(partitions)).forEach((partition, committed) -> {
            if (committed != null) {
                takeOver(partition, committed);
            }
        });
    }

    private void takeOver(TopicPartition partition, OffsetAndMetadata committed) {
        long offset = committed.offset();
        for (ParkedCommands backlog : ParkedCommands.read(committed.metadata())) {
            if (retryTopics.holds(backlog)) {
                dispatcher.resume(partition.partition(), backlog);
            } else {
                LOG.warn(
                        "commands parked for the Set {} are gone, and are read again from {}",
                        backlog.set(),
                        partition);
                offset = Math.min(offset, backlog.origin());
            }
        }
        consumer.seek(partition, offset);
        dispatched.put(partition, offset);
    }

    /** Also runs when the consumer closes. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        try {
            if (!failed) {
                dispatcher.settle();
                checkpoint();
                outbox.flush();
                checkpoints.commit();
            }
        } catch (RuntimeException e) {
            failed = true;
            throw e;
        } finally {
            onPartitionsLost(partitions);
        }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        dispatcher.forget();
        checkpoints.forget();
        dispatched.clear();
        heldUp.clear();
    }

    /** Nothing more is sent or committed. */
    void abandon() {
        failed = true;
    }
}
