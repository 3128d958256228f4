package dev.twinbook.projections.stream;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/** Makes the Kafka clients of one Kafka Streams client, and knows which threads poll them. */
final class StreamClients implements KafkaClientSupplier {
    private final Set<Thread> polling = ConcurrentHashMap.newKeySet();

    /** The stream threads that have polled and are still running. */
    List<Thread> threads() {
        return polling.stream().filter(Thread::isAlive).toList();
    }

    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                polling.add(Thread.currentThread());
                return super.poll(timeout);
            }

            /**
             * Commits offsets without their leader epoch. A topic that is made anew starts at epoch 0 again, and a
             * consumer that finds a higher one with its offset waits for that epoch for ever.
             */
            @Override
            public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
                Map<TopicPartition, OffsetAndMetadata> plain = new HashMap<>(offsets);
                plain.replaceAll((partition, at) -> new OffsetAndMetadata(at.offset(), at.metadata()));
                super.commitSync(plain);
            }
        };
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
        return getRestoreConsumer(config);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public Admin getAdmin(Map<String, Object> config) {
        return Admin.create(config);
    }
}
