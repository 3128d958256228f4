package dev.twinbook.bench;

import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Publishes commands, one a record, and counts the replies topic's growth. */
final class KafkaLoad implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final int STEP = 20_000;
    private static final int MAX_UNANSWERED = 100_000;

    private final KafkaProducer<String, byte[]> producer;
    private final KafkaConsumer<byte[], byte[]> consumer;

    KafkaLoad(KafkaSettings kafka) {
        Map<String, Object> batching = kafka.clientProperties();
        batching.put("batch.size", 256 << 10);
        batching.put("linger.ms", 10);
        producer = new KafkaProducer<>(batching, new StringSerializer(), new ByteArraySerializer());
        consumer =
                new KafkaConsumer<>(kafka.clientProperties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Keeps the topic a few seconds ahead of the node. The time counts from the first command to the last reply. */
    LoadResult during(Duration length, Supplier<String> keys, Function<String, byte[]> commandOfKey) {
        long before = replies();
        MonotonicTime started = MonotonicTime.now();
        long sent = 0;
        while (!started.isOlderThan(length)) {
            for (int i = 0; i < STEP; i++) {
                String key = keys.get();
                producer.send(new ProducerRecord<>(Topics.COMMANDS, key, commandOfKey.apply(key)));
            }
            sent += STEP;
            awaitReplies(before + sent - MAX_UNANSWERED);
        }
        awaitReplies(before + sent);
        return new LoadResult(sent, started.age(), new Histogram(3));
    }

    private void awaitReplies(long count) {
        MonotonicTime deadline = MonotonicTime.in(TIMEOUT);
        while (replies() < count) {
            BenchRun.require(!deadline.hasPassed(), "each command gets a reply");
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
    }

    private long replies() {
        List<TopicPartition> partitions = consumer.partitionsFor(Topics.REPLIES).stream()
                .map(partition -> new TopicPartition(Topics.REPLIES, partition.partition()))
                .toList();
        return consumer.endOffsets(partitions).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public void close() {
        producer.close();
        consumer.close();
    }
}
