package dev.twinbook.gateway.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Writes and reads the topics, one for each Set and of one partition, on which a waiting Set's commands are parked. */
final class RetryTopics implements AutoCloseable {
    /** Some of a backlog's commands, and the offset that follows them. */
    record Page(List<DecodedCommand> commands, long end) {}

    private static final Duration READ_TIMEOUT = Duration.ofSeconds(10);

    private final IntakeSettings settings;
    private final Topics topics;
    private final TopicWatch watch;
    private final ReplyProducer outbox;
    private final RecordDecoder sorter;
    private final int commandSchemaId;
    private final Map<String, Integer> maxValueBytes = new HashMap<>();
    private @Nullable KafkaConsumer<byte[], byte[]> reader;

    RetryTopics(
            IntakeSettings settings,
            Topics topics,
            TopicWatch watch,
            ReplyProducer outbox,
            RecordDecoder sorter,
            int commandSchemaId) {
        this.settings = settings;
        this.topics = topics;
        this.watch = watch;
        this.outbox = outbox;
        this.sorter = sorter;
        this.commandSchemaId = commandSchemaId;
    }

    /** Kafka allows only some ASCII in a topic's name. */
    static String nameOf(String set) {
        String safe =
                set.matches("[A-Za-z0-9-]+") ? set : "_" + Tokens.hash(set).replaceAll("[^A-Za-z0-9]", "");
        return Topics.RETRY_PREFIX + safe;
    }

    /** Makes the topic if need be. Nothing on it expires, however long a Set waits. */
    String idOf(String set) {
        String topic = nameOf(set);
        if (!watch.watches(topic)) {
            topics.ensure(topic, 1, Map.of("retention.ms", "-1", "retention.bytes", "-1", "flush.messages", "1"));
            maxValueBytes.put(topic, topics.maxMessageBytes(topic) - Topics.RECORD_OVERHEAD_BYTES);
        }
        return watch.watch(topic);
    }

    /** Parks commands of one Set and partition behind a backlog, or starts one. */
    ParkedCommands park(@Nullable ParkedCommands backlog, List<DecodedCommand> commands) {
        String set = commands.get(0).command().set();
        String topicId = idOf(set);
        String key = backlog == null ? Uuid.randomUuid().toString() : backlog.key();
        String topic = nameOf(set);
        int maxBytes = requireNonNull(maxValueBytes.get(topic));
        List<Long> offsets = outbox.store(commands.stream()
                .flatMap(taken ->
                        RecordParts.split(topic, key.getBytes(UTF_8), encode(taken.fields()), maxBytes).stream())
                .toList());
        long end = offsets.get(offsets.size() - 1) + 1;
        return backlog == null
                ? new ParkedCommands(set, topicId, key, commands.get(0).record().offset(), offsets.get(0), end)
                : backlog.until(end);
    }

    private byte[] encode(GenericRecord fields) {
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(Schemas.COMMAND)
                    .write(fields, EncoderFactory.get().directBinaryEncoder(avro, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return WireFormat.frame(commandSchemaId, avro.toByteArray());
    }

    /** Reads the next commands of a backlog that is not empty. */
    Page read(ParkedCommands backlog) {
        TopicPartition partition = new TopicPartition(nameOf(backlog.set()), 0);
        byte[] key = backlog.key().getBytes(UTF_8);
        List<DecodedCommand> commands = new ArrayList<>();
        RecordParts parts = new RecordParts();
        long end = backlog.next();
        do {
            // A further fetch only completes the command that the first has begun.
            boolean completing = parts.isIncomplete();
            ConsumerRecords<byte[], byte[]> records = fetch(partition, end);
            // Offsets on a topic that was made anew say nothing about this backlog.
            watch.check();
            for (ConsumerRecord<byte[], byte[]> record : records) {
                if (record.offset() < backlog.end() && (!completing || parts.isIncomplete())) {
                    end = record.offset() + 1;
                    if (Arrays.equals(record.key(), key)) {
                        parts.add(record).ifPresent(whole -> sorter.sort(whole, commands::add));
                    }
                }
            }
        } while (parts.isIncomplete() && end < backlog.end());
        return new Page(commands, end);
    }

    /** Whether everything that a stored backlog counts on is still there. */
    boolean holds(ParkedCommands backlog) {
        if (!idOf(backlog.set()).equals(backlog.topicId())) {
            return false;
        }
        List<TopicPartition> partition = List.of(new TopicPartition(nameOf(backlog.set()), 0));
        return Collections.max(reader().beginningOffsets(partition).values()) <= backlog.next()
                && Collections.max(reader().endOffsets(partition).values()) >= backlog.end();
    }

    private ConsumerRecords<byte[], byte[]> fetch(TopicPartition partition, long offset) {
        reader().assign(List.of(partition));
        reader().seek(partition, offset);
        ConsumerRecords<byte[], byte[]> records = reader().poll(READ_TIMEOUT);
        if (records.isEmpty() || records.iterator().next().offset() != offset) {
            throw new UnavailableException("cannot read " + partition.topic() + " at offset " + offset);
        }
        return records;
    }

    private KafkaConsumer<byte[], byte[]> reader() {
        if (reader == null) {
            reader = settings.retryReader();
        }
        return reader;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
