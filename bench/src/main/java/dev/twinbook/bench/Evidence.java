package dev.twinbook.bench;

import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.replication.kafka.KafkaSettings;
import dev.twinbook.replication.kafka.Topics;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.relay.EventsTopic;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** What one city's own servers hold of a Set. An audit allows for lag, so a copy that stands still shows only here. */
record Evidence(Product product, String city, String set) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    void requireOnce(Payers payers) {
        Set<String> acknowledged = Set.copyOf(payers.acknowledged);
        product.awaitProjections(city, payers.payee(), PATIENCE);
        Map<String, Mark> logged = logged();
        Run.require(
                logged.keySet().containsAll(acknowledged),
                "the log in " + city + " has every acknowledged payment of the Set " + set);
        requireInKafka(new HashSet<>(logged.values()));
    }

    /** The transfers inside the Set by command id, each of which must be there once. */
    Map<String, Mark> logged() {
        PostgresSettings settings = new PostgresSettings(
                product.addresses().city(city).path("postgres").asText());
        Map<String, Mark> logged = new HashMap<>();
        try (Database database = new Database(settings, "bench", 1, PATIENCE)) {
            PostgresLog log = new PostgresLog(database);
            log.follow(set, Position.START, log.head(set).position().seq(), batch -> {
                for (Event event : log.batchReader().events(batch)) {
                    if (event.type() == EventType.TRANSFERRED && logged.put(event.command(), Mark.of(event)) != null) {
                        Run.require(false, event.command() + " is in the log of " + city + " once");
                    }
                }
            });
        }
        return logged;
    }

    private void requireInKafka(Set<Mark> missing) {
        KafkaSettings kafka = product.kafka(city);
        try (KafkaConsumer<byte[], byte[]> consumer = new KafkaConsumer<>(
                kafka.clientProperties(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(Topics.EVENTS).stream()
                    .map(partition -> new TopicPartition(Topics.EVENTS, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            long startNanos = System.nanoTime();
            while (!missing.isEmpty() && System.nanoTime() - startNanos < PATIENCE.toNanos()) {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record ->
                                EventsTopic.markOf(set, record.value()).ifPresent(missing::remove));
            }
        }
        Run.require(missing.isEmpty(), "Kafka in " + city + " has " + missing.size() + " more events of " + set);
    }
}
