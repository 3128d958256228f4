package dev.twinbook.projections;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.CacheFormat;
import dev.twinbook.projections.redis.CacheServer;
import dev.twinbook.projections.sql.ReadTable;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.LatestSnapshots;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.registry.WireFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.awaitility.core.ThrowingRunnable;

/** Waits until each copy of a Set holds exactly what its log says. */
record Copies(TestCity city) {
    static void eventually(ThrowingRunnable check) {
        await().atMost(TestCity.TIMEOUT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .ignoreExceptions()
                .untilAsserted(check);
    }

    void awaitAll(String set) {
        awaitKafka(set);
        awaitRedis(set);
        awaitSql(set);
    }

    void awaitKafka(String set) {
        List<Event> expected = city.events(set);
        eventually(() -> assertThat(asAConsumerSeesIt(topic(set))).isEqualTo(expected));
    }

    /** Follows the manual's rule for consumers, and fails on a hole. */
    private static List<Event> asAConsumerSeesIt(List<Event> topic) {
        List<Event> kept = new ArrayList<>();
        for (Event event : topic) {
            assertThat(event.seq()).isLessThanOrEqualTo(kept.size() + 1);
            if (event.seq() <= kept.size()
                    && event.generation() > kept.get((int) event.seq() - 1).generation()) {
                kept.subList((int) event.seq() - 1, kept.size()).clear();
            }
            if (event.seq() > kept.size()) {
                kept.add(event);
            }
        }
        return kept;
    }

    List<Event> topic(String set) {
        TopicPartition partition = new TopicPartition(Topics.EVENTS, city.directory.partitionOf(set));
        Map<String, Object> properties = city.kafka.clientProperties();
        properties.put("auto.offset.reset", "earliest");
        properties.put("fetch.max.wait.ms", "10");
        properties.put("default.api.timeout.ms", "2000");
        List<Event> events = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            for (int polls = 0; polls < 100 && consumer.position(partition) < end; polls++) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(50))) {
                    byte[] value = record.value();
                    if (record.key() != null) {
                        assertThat(new String(record.key(), UTF_8)).isEqualTo(set);
                        assertThat(WireFormat.schemaId(value)).isEqualTo(TestCity.SCHEMA_ID);
                        events.add(Schemas.EVENTS.decode(
                                value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES));
                    }
                }
            }
        }
        return events;
    }

    void awaitRedis(String set) {
        List<Event> events = city.events(set);
        Map<String, String> expected = new HashMap<>();
        CacheFormat.forEach(
                snapshots(events),
                city.redis.retention(),
                (key, value) -> expected.compute(key, (same, none) -> value));
        try (CacheServer cache = new CacheServer(city.redis)) {
            eventually(() -> {
                List<String> keys = new ArrayList<>();
                cache.scanSet(set, keys::addAll);
                CacheServer.Reading reading = cache.read(set, keys);
                assertThat(reading.checkpoint()).contains(Checkpoint.of(events.get(events.size() - 1)));
                Map<String, String> found = new HashMap<>();
                IntStream.range(0, keys.size())
                        .forEach(i -> found.put(keys.get(i), reading.values().get(i)));
                assertThat(found).isEqualTo(expected);
            });
        }
    }

    void awaitSql(String set) {
        List<Event> events = city.events(set);
        eventually(() -> assertThat(new TableAccess(city.database, set).checkpoint())
                .contains(Checkpoint.of(events.get(events.size() - 1))));
        LatestSnapshots snapshots = snapshots(events);
        assertRows(set, ReadTables.ACCOUNTS, snapshots.accounts().stream());
        assertRows(set, ReadTables.ORDERS, snapshots.orders().stream());
        assertRows(set, ReadTables.HOLDS, snapshots.holds().stream());
        assertRows(
                set,
                ReadTables.ENTRIES,
                events.stream()
                        .flatMap(event -> event.entries().stream().map(entry -> new ReadTables.Posting(event, entry))));
        assertRows(set, ReadTables.ORDER_EVENTS, events.stream().filter(event -> event.order() != null));
        assertRows(
                set,
                ReadTables.OTHER_EVENTS,
                events.stream()
                        .filter(event ->
                                event.order() == null && event.entries().isEmpty()));
    }

    private <T> void assertRows(String set, ReadTable<T> table, Stream<T> expected) {
        assertThat(counted(city.database.query(table.select() + " where set_name = ?", table::read, set).stream()))
                .as(table.name())
                .isEqualTo(counted(expected.map(table::row)));
    }

    private static <T> Map<T, Long> counted(Stream<T> rows) {
        return rows.collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static LatestSnapshots snapshots(List<Event> events) {
        LatestSnapshots snapshots = new LatestSnapshots();
        events.forEach(snapshots::add);
        return snapshots;
    }
}
