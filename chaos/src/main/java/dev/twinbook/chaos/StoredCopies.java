package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.TIMEOUT;

import dev.twinbook.bench.BenchRun;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.bench.Payers;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** What one city's own servers hold of a Set. An audit allows for lag, so a copy that stands still shows only here. */
record StoredCopies(BenchSandbox product, String city, String set) {
    void requireOnce(Payers payers) {
        Set<String> acknowledged = Set.copyOf(payers.acknowledged);
        product.awaitProjections(city, payers.payee(), TIMEOUT);
        Map<String, Checkpoint> logged = logged();
        BenchRun.require(
                logged.keySet().containsAll(acknowledged),
                "the log in " + city + " has every acknowledged payment of the Set " + set);
        requireInKafka(new HashSet<>(logged.values()));
    }

    /** The transfers inside the Set by command id, each of which must be there once. */
    Map<String, Checkpoint> logged() {
        Map<String, Checkpoint> logged = new HashMap<>();
        readLog(event -> {
            if (event.type() == EventType.TRANSFERRED && logged.put(event.command(), Checkpoint.of(event)) != null) {
                BenchRun.require(false, event.command() + " is in the log of " + city + " once");
            }
        });
        return logged;
    }

    void readLog(Consumer<Event> events) {
        PostgresSettings settings = new PostgresSettings(
                product.addresses().city(city).path("postgres").asText());
        try (Database database = new Database(settings, "bench", 1, TIMEOUT)) {
            PostgresLog log = new PostgresLog(database);
            long head = log.head(set).position().seq();
            log.follow(
                    set,
                    Position.START,
                    head,
                    batch -> log.batchReader().events(batch).forEach(events));
        }
    }

    /** Passes on the Set's events until there have been enough, or timeout ends. */
    void readTopic(Consumer<Event> events, BooleanSupplier enough) {
        TopicDecoder<Event> decoder = new TopicDecoder<>(product, Schemas.EVENT, Schemas.EVENTS);
        try (KafkaConsumer<byte[], byte[]> consumer = fromStart(product.kafka(city), Topics.EVENTS)) {
            MonotonicTime started = MonotonicTime.now();
            while (!enough.getAsBoolean() && !started.isOlderThan(TIMEOUT)) {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    if (new String(record.key(), StandardCharsets.UTF_8).equals(set)) {
                        events.accept(decoder.decode(record.value()));
                    }
                }
            }
        }
    }

    private void requireInKafka(Set<Checkpoint> missing) {
        readTopic(event -> missing.remove(Checkpoint.of(event)), missing::isEmpty);
        BenchRun.require(missing.isEmpty(), "Kafka in " + city + " has " + missing.size() + " more events of " + set);
    }

    static KafkaConsumer<byte[], byte[]> fromStart(KafkaSettings kafka, String topic) {
        Map<String, Object> settings = kafka.clientProperties();
        settings.put("auto.offset.reset", "earliest");
        KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        BenchRun.require(
                Waiting.until(TIMEOUT, () -> !consumer.partitionsFor(topic).isEmpty()), topic + " exists");
        consumer.assign(consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList());
        return consumer;
    }
}
