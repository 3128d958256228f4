package dev.twinbook.replication.projection;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.processor.internals.DefaultKafkaClientSupplier;

/**
 * Commits offsets without their leader epoch. A topic that is made anew starts at epoch 0 again, and a consumer that
 * finds a higher one with its offset waits for that epoch for ever.
 */
final class StreamClients extends DefaultKafkaClientSupplier {
    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            @Override
            public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
                Map<TopicPartition, OffsetAndMetadata> plain = new HashMap<>(offsets);
                plain.replaceAll((partition, at) -> new OffsetAndMetadata(at.offset(), at.metadata()));
                super.commitSync(plain);
            }
        };
    }
}
