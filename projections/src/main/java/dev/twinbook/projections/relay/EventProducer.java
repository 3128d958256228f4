package dev.twinbook.projections.relay;

import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.ClockWatch;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The relay's producer. After one failed record it sends no other, as that would leave a hole. */
final class EventProducer implements AutoCloseable {
    private final KafkaSettings settings;
    private final KafkaProducer<byte[], byte[]> producer;
    private final ClockWatch clockWatch;
    private volatile @Nullable Exception failure;
    private final Callback noteFailure = (stored, problem) -> {
        if (problem != null) {
            fail(problem);
        }
    };

    /** @param maxMessageBytes the limit of the topic that it sends to */
    EventProducer(KafkaSettings settings, int maxMessageBytes) {
        this.settings = settings;
        Map<String, Object> properties = settings.clientProperties();
        properties.put("acks", "all");
        properties.put("enable.idempotence", "true");
        // Every client library can read this, and it costs the least CPU.
        properties.put("compression.type", "none");
        // Long enough for the batches that Debezium passes on together to share a request.
        properties.put("linger.ms", "2");
        properties.put("batch.size", Integer.toString(Math.min(512 << 10, maxMessageBytes / 2)));
        properties.put("send.buffer.bytes", "-1");
        properties.put("max.request.size", Integer.toString(Topics.MAX_MESSAGE_BYTES));
        properties.put("max.block.ms", "5000");
        properties.put("request.timeout.ms", "10000");
        properties.put("delivery.timeout.ms", "15000");
        producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
        clockWatch = new ClockWatch("the relay", () -> fail(new UnavailableException("the clock was set back")));
    }

    private void fail(Exception problem) {
        if (failure == null) {
            failure = problem;
            close();
        }
    }

    void send(ProducerRecord<byte[], byte[]> record) {
        requireSound();
        producer.send(record, noteFailure);
    }

    /** @param acknowledged gets the record's offset, once Kafka has it and every record before it */
    void send(ProducerRecord<byte[], byte[]> record, LongConsumer acknowledged) {
        requireSound();
        producer.send(record, (stored, problem) -> {
            noteFailure.onCompletion(stored, problem);
            if (failure == null) {
                acknowledged.accept(stored.offset());
            }
        });
    }

    /** Returns once Kafka has all that was sent. */
    void flush() {
        producer.flush();
        requireSound();
    }

    void requireSound() {
        Exception known = failure;
        if (known != null) {
            throw new UnavailableException(settings + ": " + known.getMessage(), known);
        }
    }

    @Override
    public void close() {
        clockWatch.close();
        producer.close(Duration.ZERO);
    }
}
