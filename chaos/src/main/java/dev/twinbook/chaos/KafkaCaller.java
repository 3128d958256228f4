package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.chaos.checker.CampaignHistory.Sent;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Publishes each sequence at once, under one key, to one city. It sends nothing twice: the final reply is owed to it.
 */
final class KafkaCaller implements AutoCloseable {
    private static final int MAX_OPEN = 1000;
    private static final int TIMEOUT_MILLIS = 600_000;

    private final Recorder recorder;
    private final TopicDecoder<Reply> decoder;
    private final KafkaProducer<String, String> producer;
    private final KafkaConsumer<byte[], byte[]> replies;
    private final Map<String, Sent> published = new ConcurrentHashMap<>();
    private final Set<String> open = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Exception> refusal = new AtomicReference<>();

    KafkaCaller(Recorder recorder, BenchSandbox product, String city) {
        KafkaSettings kafka = product.kafka(city);
        decoder = new TopicDecoder<>(product, Schemas.REPLY, Schemas.REPLIES);
        this.recorder = recorder;
        Map<String, Object> properties = kafka.clientProperties();
        properties.put("delivery.timeout.ms", TIMEOUT_MILLIS);
        properties.put("max.block.ms", TIMEOUT_MILLIS);
        // It keeps the topic's partitions while the broker is down, so that no send has to wait.
        properties.put("metadata.recovery.strategy", "none");
        producer = new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
        replies = StoredCopies.fromStart(kafka, Topics.REPLIES);
    }

    void publish(CommandSequences sequences) {
        if (open.size() < MAX_OPEN) {
            publish(sequences.set, sequences.next());
        }
    }

    void publish(String set, List<JsonNode> sequence) {
        String key = sequence.get(0).path("id").asText();
        String previous = "";
        for (JsonNode command : sequence) {
            Sent sent = recorder.sending(set, "kafka", command, previous);
            published.put(sent.id(), sent);
            open.add(sent.id());
            var unused = producer.send(
                    new ProducerRecord<>(Topics.COMMANDS, key, command.toString()),
                    (stored, failure) -> refusal.compareAndSet(null, failure));
            previous = sent.id();
        }
    }

    void collect() {
        BenchRun.require(refusal.get() == null, "Kafka takes every command: " + refusal.get());
        for (var record : replies.poll(Duration.ZERO)) {
            Reply reply = decoder.decode(record.value());
            Sent sent = Objects.requireNonNull(published.get(reply.id()), () -> "nobody here asked for " + reply);
            String reason = reply.reason() == null ? "" : EnumNames.of(reply.reason());
            long seq = Objects.requireNonNullElse(reply.seq(), 0L);
            if (recorder.answered(sent.id(), EnumNames.of(reply.status()), reason, seq, sent.firstMicros())
                    .settles()) {
                open.remove(sent.id());
            }
        }
    }

    List<String> unanswered() {
        return List.copyOf(open);
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        replies.close();
    }
}
