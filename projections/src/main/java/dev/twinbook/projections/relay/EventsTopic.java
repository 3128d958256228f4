package dev.twinbook.projections.relay;

import static java.util.Objects.requireNonNull;

import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.registry.WireFormat;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Looks at what the events topic holds. Its calls block, and throw {@link UnavailableException}. */
public final class EventsTopic implements AutoCloseable {
    /** The offsets of a partition: its first record, and the one after its last. */
    record Span(long start, long end) {
        boolean isEmpty() {
            return start == end;
        }
    }

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(100);

    /** How many records of other producers may follow the last event before it counts as lost. */
    private static final int LOOK_BACK = 100;

    private final KafkaSettings settings;
    final Topics topics;

    public EventsTopic(KafkaSettings settings) {
        this.settings = settings;
        topics = new Topics(settings);
    }

    /** The last event of a Set in its partition, or {@link Checkpoint#START} if there is none. */
    public Checkpoint lastEvent(String set, int partition) {
        if (topics.describe(Topics.EVENTS)
                .filter(topic -> partition < topic.partitions().size())
                .isEmpty()) {
            return Checkpoint.START;
        }
        return lastEvent(set, partition, span(partition));
    }

    Checkpoint lastEvent(String set, int partition, Span span) {
        AtomicReference<Checkpoint> last = new AtomicReference<>(Checkpoint.START);
        read(partition, new Span(Math.max(span.start(), span.end() - LOOK_BACK), span.end()), record -> {
            checkpointOf(set, record.value()).ifPresent(last::set);
            return false;
        });
        return requireNonNull(last.get());
    }

    /** The offset of the first record that holds seq 1 of a Set. */
    public OptionalLong offsetOfFirstEvent(String set, int partition) {
        return read(
                partition,
                span(partition),
                record -> checkpointOf(set, record.value())
                        .filter(event -> event.seq() == 1)
                        .isPresent());
    }

    /** @return the offset of the first record that matches, at which the reading ends */
    private OptionalLong read(int partition, Span span, Predicate<ConsumerRecord<byte[], byte[]>> matches) {
        if (span.isEmpty()) {
            return OptionalLong.empty();
        }
        TopicPartition where = new TopicPartition(Topics.EVENTS, partition);
        Map<String, Object> properties = settings.clientProperties();
        properties.putAll(Map.of(
                "fetch.max.wait.ms", "10", "auto.offset.reset", "earliest", "allow.auto.create.topics", "false"));
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(where));
            consumer.seek(where, span.start());
            MonotonicTime deadline = MonotonicTime.in(TIMEOUT);
            while (consumer.position(where, TIMEOUT) < span.end()) {
                if (deadline.hasPassed()) {
                    throw new UnavailableException(settings + " does not give the end of " + where);
                }
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
                    if (record.offset() < span.end() && matches.test(record)) {
                        return OptionalLong.of(record.offset());
                    }
                }
            }
            return OptionalLong.empty();
        } catch (KafkaException e) {
            throw new UnavailableException(settings + ": " + e.getMessage(), e);
        }
    }

    /** Every version of the schema starts with these four fields, so no registry is needed. */
    public static Optional<Checkpoint> checkpointOf(String set, byte @Nullable [] value) {
        if (value == null || !WireFormat.isFramed(value)) {
            return Optional.empty();
        }
        Decoder in = DecoderFactory.get()
                .binaryDecoder(value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES, null);
        try {
            return in.readString().equals(set)
                    ? Optional.of(new Checkpoint(in.readLong(), in.readLong(), Instant.ofEpochMilli(in.readLong())))
                    : Optional.empty();
        } catch (IOException | RuntimeException notAnEvent) {
            return Optional.empty();
        }
    }

    /** Whether a new topic starts in the middle of a Set's log, with records that were on their way to the deleted one. */
    public boolean lacksBeginning(String set, int partition) {
        Span span = span(partition);
        return span.start() == 0
                && !span.isEmpty()
                && lastEvent(set, partition, new Span(0, 1)).seq() > 1;
    }

    Span span(int partition) {
        return new Span(offset(partition, OffsetSpec.earliest()), offset(partition, OffsetSpec.latest()));
    }

    /** The offset after the last record of each of these partitions, from one request. */
    Map<Integer, Long> ends(List<Integer> partitions) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        partitions.forEach(partition -> wanted.put(new TopicPartition(Topics.EVENTS, partition), OffsetSpec.latest()));
        Map<Integer, Long> ends = new HashMap<>();
        topics.call(kafka -> kafka.listOffsets(wanted).all())
                .forEach((where, end) -> ends.put(where.partition(), end.offset()));
        return ends;
    }

    private long offset(int partition, OffsetSpec which) {
        TopicPartition where = new TopicPartition(Topics.EVENTS, partition);
        return topics.call(kafka -> kafka.listOffsets(Map.of(where, which)).partitionResult(where))
                .offset();
    }

    /** It changes when the topic is deleted and made again. */
    Uuid id() {
        return topics.describe(Topics.EVENTS)
                .orElseThrow(() -> new UnavailableException("the topic " + Topics.EVENTS + " is missing"))
                .topicId();
    }

    @Override
    public void close() {
        topics.close();
    }
}
