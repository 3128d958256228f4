package dev.twinbook.bench;

import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Publishes commands, one a record, and waits until the replies topic has grown by as many. */
final class KafkaLoad implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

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

    /** @return the time from the first command to the last reply */
    Duration exactly(long commands, Supplier<String> keys, Function<String, byte[]> commandOfKey) {
        long before = replies();
        MonotonicTime started = MonotonicTime.now();
        for (long sent = 0; sent < commands; sent++) {
            String key = keys.get();
            producer.send(new ProducerRecord<>(Topics.COMMANDS, key, commandOfKey.apply(key)));
        }
        producer.flush();
        BenchRun.require(Waiting.until(TIMEOUT, () -> replies() >= before + commands), "each command gets a reply");
        return started.age();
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
