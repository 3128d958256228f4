package dev.twinbook.gateway.kafka;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/**
 * Splits a value that is too large for its topic into several records, and joins them again. A command that its producer
 * compressed can be larger than any record of a retry topic.
 */
final class RecordParts {
    private static final String HEADER = "twinbook.part";
    private static final byte FIRST = 'f';
    private static final byte MIDDLE = 'm';
    private static final byte LAST = 'l';

    private final ByteArrayOutputStream joined = new ByteArrayOutputStream();

    /** A value that fits gives one plain record. */
    static List<ProducerRecord<byte[], byte[]>> split(String topic, byte[] key, byte[] value, int maxBytes) {
        if (value.length <= maxBytes) {
            return List.of(new ProducerRecord<>(topic, 0, key, value));
        }
        List<ProducerRecord<byte[], byte[]>> parts = new ArrayList<>();
        for (int from = 0; from < value.length; from += maxBytes) {
            int to = Math.min(value.length, from + maxBytes);
            var part = new ProducerRecord<>(topic, 0, key, Arrays.copyOfRange(value, from, to));
            part.headers().add(HEADER, new byte[] {from == 0 ? FIRST : to == value.length ? LAST : MIDDLE});
            parts.add(part);
        }
        return parts;
    }

    /**
     * Takes the next record of one key. Parts without their last one, which a crash leaves, are dropped: that command's
     * offset was not committed, so it is parked again.
     *
     * @return the record that it completes
     */
    Optional<ConsumerRecord<byte[], byte[]>> add(ConsumerRecord<byte[], byte[]> record) {
        Header part = record.headers().lastHeader(HEADER);
        if (part == null || part.value()[0] == FIRST) {
            joined.reset();
        }
        if (part == null) {
            return Optional.of(record);
        }
        joined.writeBytes(record.value());
        if (part.value()[0] != LAST) {
            return Optional.empty();
        }
        byte[] value = joined.toByteArray();
        joined.reset();
        return Optional.of(
                new ConsumerRecord<>(record.topic(), record.partition(), record.offset(), record.key(), value));
    }

    boolean isIncomplete() {
        return joined.size() > 0;
    }
}
