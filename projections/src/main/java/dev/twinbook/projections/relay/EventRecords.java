package dev.twinbook.projections.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.avro.PublishedEvents;
import dev.twinbook.schemas.registry.WireFormat;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * How events stand on a topic.
 *
 * @param maxMessageBytes the topic's limit. An event that does not fit is shortened, since it would stop its partition
 */
record EventRecords(String topic, int schemaId, int maxMessageBytes) {
    /**
     * @param time null for now
     * @param stored the event's bytes in the log
     */
    ProducerRecord<byte[], byte[]> of(int partition, @Nullable Long time, byte[] key, byte[] stored) {
        byte[] whole = PublishedEvents.form(stored);
        boolean fits = whole.length <= maxMessageBytes - Topics.RECORD_OVERHEAD_BYTES;
        byte[] value = WireFormat.frame(schemaId, fits ? whole : PublishedEvents.shortened(stored));
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, partition, time, key, value);
        if (!fits) {
            record.headers().add("twinbook.omitted", PublishedEvents.SHORTENED.getBytes(UTF_8));
        }
        return record;
    }
}
