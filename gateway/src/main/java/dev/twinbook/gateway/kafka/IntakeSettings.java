package dev.twinbook.gateway.kafka;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * What the Kafka intake needs to know.
 *
 * @param node this node's lasting name, so that it gets its partitions back at once after a restart
 * @param identity whom every command from Kafka acts as
 */
public record IntakeSettings(KafkaSettings kafka, String node, Identity identity) {
    private static final int MAX_RECORDS_A_POLL = 10_000;

    /** A member of the city's one intake group. */
    KafkaConsumer<byte[], byte[]> member(PollBudget budget) {
        return consumer(
                budget,
                Map.of(
                        "group.id",
                        "twinbook.intake",
                        "group.instance.id",
                        Tokens.hash(node).replaceAll("[^A-Za-z0-9]", ""),
                        // Every rebalance takes all partitions away, so there is one way to hand them over.
                        "partition.assignment.strategy",
                        "org.apache.kafka.clients.consumer.RangeAssignor",
                        "session.timeout.ms",
                        10_000,
                        "heartbeat.interval.ms",
                        1_000,
                        "max.partition.fetch.bytes",
                        256 << 10,
                        "fetch.max.bytes",
                        8 << 20));
    }

    /** Reads larger pages than a member does, so that a backlog shrinks while more is parked behind it. */
    KafkaConsumer<byte[], byte[]> retryReader() {
        return consumer(
                new ByteArrayDeserializer(), Map.of("fetch.max.wait.ms", 10, "max.partition.fetch.bytes", 4 << 20));
    }

    private KafkaConsumer<byte[], byte[]> consumer(Deserializer<byte[]> values, Map<String, Object> own) {
        Map<String, Object> all = kafka.clientProperties();
        all.putAll(Map.of(
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "allow.auto.create.topics",
                false,
                "default.api.timeout.ms",
                10_000,
                "max.poll.records",
                MAX_RECORDS_A_POLL));
        all.putAll(own);
        return new KafkaConsumer<>(all, new ByteArrayDeserializer(), values);
    }

    KafkaProducer<byte[], byte[]> producer() {
        Map<String, Object> all = kafka.clientProperties();
        all.putAll(Map.of(
                "acks",
                "all",
                "enable.idempotence",
                true,
                "linger.ms",
                2,
                "batch.size",
                128 << 10,
                "max.request.size",
                Topics.MAX_MESSAGE_BYTES,
                "max.block.ms",
                5_000,
                "request.timeout.ms",
                10_000,
                "delivery.timeout.ms",
                15_000));
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }
}
