package dev.twinbook.gateway.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.projections.kafka.Topics;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A malformed record, with its own key, value and headers, and the cause in further headers. */
final class DeadLetter {
    private static final int MAX_CAUSE_LENGTH = 1_000;

    private DeadLetter() {}

    static ProducerRecord<byte[], byte[]> of(ConsumerRecord<byte[], byte[]> original, String cause) {
        ProducerRecord<byte[], byte[]> letter =
                new ProducerRecord<>(Topics.DEAD_LETTERS, null, original.key(), original.value(), original.headers());
        return explained(letter, original, cause);
    }

    /** For a record too large for the dead letters topic: only where to find it. */
    static ProducerRecord<byte[], byte[]> pointerTo(ConsumerRecord<byte[], byte[]> original, String cause) {
        ProducerRecord<byte[], byte[]> letter = new ProducerRecord<>(Topics.DEAD_LETTERS, new byte[0]);
        add(letter, "omitted", "the record is too large for this topic");
        return explained(letter, original, cause);
    }

    private static ProducerRecord<byte[], byte[]> explained(
            ProducerRecord<byte[], byte[]> letter, ConsumerRecord<byte[], byte[]> original, String cause) {
        add(letter, "cause", cause.substring(0, Math.min(cause.length(), MAX_CAUSE_LENGTH)));
        add(letter, "topic", original.topic());
        add(letter, "partition", Integer.toString(original.partition()));
        add(letter, "offset", Long.toString(original.offset()));
        return letter;
    }

    private static void add(ProducerRecord<byte[], byte[]> letter, String name, String value) {
        letter.headers().add("twinbook." + name, value.getBytes(UTF_8));
    }
}
