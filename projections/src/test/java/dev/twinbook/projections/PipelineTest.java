package dev.twinbook.projections;

import static dev.twinbook.projections.TestCity.open;
import static dev.twinbook.projections.TestCity.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.relay.Relay;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.projections.stream.Projections;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.Watchdog;
import dev.twinbook.runtime.watchdog.Worker;
import dev.twinbook.sandbox.Redis;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Status;
import java.nio.file.Path;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** One city runs through all of these, so each fault also meets whatever the others left behind. */
@Tag("slow")
class PipelineTest {
    @TempDir
    static Path folder;

    private static TestCity city;
    private static Copies copies;
    private static Relay relay;
    private static Projections projections;

    @BeforeAll
    static void start() {
        city = new TestCity(folder);
        copies = new Copies(city);
        city.addSet("main");
        city.send(open("a"), open("b"));
        relay = city.relay("one");
        projections = city.projections("one");
    }

    @BeforeEach
    void settle() {
        Copies.eventually(() -> assertThat(relay.status().tailing()).isTrue());
        copies.awaitRedis("main");
    }

    @AfterAll
    static void stop() {
        projections.close();
        relay.close();
        assertThat(slots()).isEmpty();
        city.close();
    }

    private static void pay() {
        city.send(transfer("a", "b", 1), transfer("b", "a", 3));
    }

    private static List<Long> slots() {
        return city.database.query(
                "select (confirmed_flush_lsn - '0/0')::bigint from pg_replication_slots where database = current_database()",
                row -> row.getLong(1));
    }

    @Test
    void largeAmountsAndOddTextAreExactEverywhere() {
        String odd = "a \"b\"\r\n\t\\N; ½ 支付 😀";
        String notes = ",'reference':%1$s,'metadata':{%1$s:%1$s}".formatted(Json.write(odd));
        assertThat(city.send(
                        open("大"),
                        open("small") + notes,
                        "'type':'create_order','order':'o','payee':'大','amount':9007199254740993,'currency':'USD'"
                                + notes,
                        "'type':'pay_order','order':'o','payer':'small'" + notes,
                        "'type':'create_order','order':'unpaid','payee':'大','amount':1,'currency':'USD'" + notes,
                        "'type':'hold','hold':'h','from':'a','to':'b','amount':5,'currency':'USD','expires_in':'PT1H'"))
                .allMatch(reply -> reply.status() == Status.ACCEPTED);
        copies.awaitAll("main");

        Event paid = copies.topic("main").stream()
                .filter(event -> event.type() == EventType.ORDER_PAID)
                .findFirst()
                .orElseThrow();
        assertThat(paid.reference()).isEqualTo(odd);
        assertThat(paid.entries()).extracting(Entry::amount).contains(9007199254740993L);
        try (Jedis redis = TestServers.redis().connectToMaster();
                CacheReader cache = new CacheReader(city.redis, city.meters)) {
            assertThat(redis.get("twinbook:account:大@main")).contains("\"balance\":9007199254740993,");
            assertThat(cache.account("大@main").join().orElseThrow().balance()).isEqualTo(9007199254740993L);
            assertThat(cache.read(StateTable.ORDERS, "unpaid@main", 0)
                            .join()
                            .orElseThrow()
                            .terms()
                            .metadata())
                    .isEqualTo(Map.of(odd, odd));
            assertThat(cache.account("nobody@main").join()).isEmpty();
        }
        assertThat(city.database.query(
                        "select amount, reference, metadata ->> reference, order_name from books.entries where account = '大@main'",
                        row -> List.<Object>of(row.getLong(1), row.getString(2), row.getString(3), row.getString(4))))
                .containsExactly(List.of(9007199254740993L, odd, odd, "o@main"));
        assertThat(city.database.query(
                        "select state from books.order_events where order_name = 'o@main' order by seq",
                        row -> row.getString(1)))
                .containsExactly("created", "closed");
    }

    @Test
    void eventsTravelByTheSlotAndTheStream() {
        Copies.eventually(() -> {
            double filled = city.count("twinbook.relay.filled.events");
            double refilled = city.count("twinbook.projection.refilled.events");
            pay();
            copies.awaitAll("main");
            assertThat(city.count("twinbook.relay.filled.events")).isEqualTo(filled);
            assertThat(city.count("twinbook.projection.refilled.events")).isEqualTo(refilled);
        });
    }

    @Test
    void anIdleSlotMovesOnWhileDebeziumWaitsAndALostOneIsMadeAgain() {
        Copies.eventually(() -> assertThat(threadsAtTheGate()).isEqualTo(2));
        long written = city.database
                .query("select (pg_current_wal_lsn() - '0/0')::bigint", row -> row.getLong(1))
                .get(0);
        Copies.eventually(() -> assertThat(slots().get(0)).isGreaterThan(written));
        eventsTravelByTheSlotAndTheStream();

        city.database.query(
                "select pg_terminate_backend(active_pid, 10000), pg_drop_replication_slot(slot_name) from pg_replication_slots where database = current_database()",
                row -> true);
        pay();
        copies.awaitAll("main");
        Copies.eventually(() -> assertThat(slots()).hasSize(1));
    }

    private static long threadsAtTheGate() {
        return Thread.getAllStackTraces().values().stream()
                .filter(frames ->
                        Stream.of(frames).anyMatch(frame -> frame.getClassName().endsWith(".TailGate")))
                .count();
    }

    @Test
    void aTrimmedTopicIsNotSentAgainAndADeletedOneIs() {
        pay();
        trimToEmpty();
        relay.close();
        long seq = city.log.head("main").position().seq();
        pay();
        relay = city.relay("one");
        awaitCheckpoint();
        assertThat(copies.topic("main")).extracting(Event::seq).containsExactly(seq + 1, seq + 2);

        city.deleteTopic();
        copies.awaitKafka("main");
        eventsTravelByTheSlotAndTheStream();
    }

    private static void trimToEmpty() {
        awaitCheckpoint();
        try (Topics topics = new Topics(city.kafka)) {
            topics.call(kafka -> kafka.deleteRecords(
                            Map.of(new TopicPartition(Topics.EVENTS, 0), RecordsToDelete.beforeOffset(-1)))
                    .all());
        }
    }

    private static void awaitCheckpoint() {
        Copies.eventually(() -> assertThat(city.database.query(
                        "select seq from books.relay_checkpoints where set_name = 'main'", row -> row.getLong(1)))
                .containsExactly(city.log.head("main").position().seq()));
    }

    @Test
    void aStoreThatIsAheadOfASuspectLogIsKeptUntilTheLogIsRefilled() {
        long kept = city.log.head("main").position().seq();
        pay();
        copies.awaitAll("main");
        double clears = city.count("twinbook.projection.clears");
        String endHeadAtLog = """
                update ledger.heads set trusted_in = %s, (seq, hash) =
                  (select last_seq, hash from ledger.log where set_name = 'main' order by last_seq desc limit 1)
                where set_name = 'main'""";
        city.database.update("""
                create table tail as select * from ledger.log where set_name = 'main' and last_seq > %d;
                delete from ledger.log where hash in (select hash from tail);
                """.formatted(kept) + endHeadAtLog.formatted("''"));
        Copies.eventually(() -> assertThat(projections.status().stores())
                .filteredOn(store -> store.set().equals("main"))
                .hasSize(2)
                .allSatisfy(store -> assertThat(store.problem()).contains("is kept")));

        city.database.update(
                "insert into ledger.log select * from tail; drop table tail; " + endHeadAtLog.formatted("default"));
        pay();
        copies.awaitAll("main");
        assertThat(city.count("twinbook.projection.clears")).isEqualTo(clears);
    }

    @Test
    void lateEventsInANewTopicAreFollowedByTheWholeLog() {
        relay.close();
        city.deleteTopic();
        List<Event> events = city.events("main");
        Event late = events.get(events.size() - 1);
        try (Topics topics = new Topics(city.kafka);
                KafkaProducer<byte[], byte[]> former = new KafkaProducer<>(
                        city.kafka.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            Copies.eventually(() -> topics.ensureEvents(1));
            byte[] value = WireFormat.frame(TestCity.SCHEMA_ID, Schemas.EVENTS.encode(late));
            former.send(new ProducerRecord<>(Topics.EVENTS, 0, "main".getBytes(UTF_8), value));
        }
        relay = city.relay("one");
        Copies.eventually(() -> assertThat(copies.topic("main"))
                .isEqualTo(Stream.concat(Stream.of(late), events.stream()).toList()));

        city.deleteTopic();
        copies.awaitKafka("main");
    }

    @Test
    void aRestartedRelayFillsTheTailAndRepeatsNothing() {
        copies.awaitKafka("main");
        relay.close();
        int before = copies.topic("main").size();
        pay();
        try (KafkaProducer<byte[], byte[]> stranger = new KafkaProducer<>(
                city.kafka.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            stranger.send(new ProducerRecord<>(Topics.EVENTS, 0, null, new byte[] {0, 0, 0, 0, 7, -2, -1, -1, -1, 15}));
        }
        relay = city.relay("one");
        copies.awaitAll("main");
        assertThat(copies.topic("main")).hasSize(before + 2);
    }

    @Test
    void whileKafkaIsDownThereIsNoSlotAndAfterwardsNoHole() {
        TestServers.kafka().kill();
        pay();
        Copies.eventually(() -> assertThat(slots()).isEmpty());
        assertThat(relay.status().problem()).contains("Kafka");
        TestServers.kafka();
        copies.awaitAll("main");
    }

    @Test
    void emptiedStoresAreFilledAgainWithoutANewEvent() {
        copies.awaitSql("main");
        try (Jedis redis = TestServers.redis().connectToMaster()) {
            redis.flushAll();
        }
        city.database.update("delete from books.positions");
        copies.awaitAll("main");
    }

    @Test
    void aCacheThatWentBackwardsCatchesUpWithoutANewEvent() {
        try (Jedis redis = TestServers.redis().connectToMaster()) {
            String[] older = Stream.of("twinbook:position:main", "twinbook:account:a@main", "twinbook:account:b@main")
                    .flatMap(key -> Stream.of(key, redis.get(key)))
                    .toArray(String[]::new);
            pay();
            copies.awaitRedis("main");
            redis.mset(older);
        }
        copies.awaitRedis("main");
    }

    @Test
    void sqlGoesOnWhileRedisFailsOverOrIsDown() {
        Redis redis = TestServers.redis();
        try (CacheReader cache = new CacheReader(city.redis, city.meters)) {
            redis.killMaster();
            pay();
            copies.awaitAll("main");

            redis.kill();
            pay();
            copies.awaitSql("main");
            assertThatThrownBy(() -> cache.account("a@main").join()).hasCauseInstanceOf(UnavailableException.class);
            assertThat(cache.account("a@main")).isCompletedExceptionally();

            redis.start();
            copies.awaitRedis("main");
            Copies.eventually(() -> assertThat(cache.account("a@main").join()).isPresent());
        }
    }

    @Test
    void redisGoesOnWhileSqlIsStuck() {
        city.database.call(connection -> {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute("lock books.positions");
            }
            pay();
            copies.awaitRedis("main");
            return true;
        });
        copies.awaitSql("main");
    }

    @Test
    void aRelayThatIsStuckInTheDatabaseIsBrokenOffAndLosesNothing() {
        List<Worker> relays = Worker.RUNNING.stream()
                .filter(worker -> worker.name().equals("relay"))
                .toList();
        List<LossListener.Loss> losses = new CopyOnWriteArrayList<>();
        relay.losses().listen(losses::add);
        city.database.call(connection -> {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement();
                    Watchdog watchdog = new Watchdog(Duration.ofMillis(300), () -> relays, city.meters)) {
                statement.execute("select from ledger.leases where job = 'the relay' for update");
                // Its statement would end by itself only after 30 s.
                await().atMost(Duration.ofSeconds(20))
                        .until(() -> !relay.status().active());
                assertThat(watchdog.stalls()).extracting(Watchdog.Stall::worker).containsExactly("relay");
            }
            pay();
            return true;
        });
        copies.awaitKafka("main");
        Copies.eventually(() -> assertThat(slots()).hasSize(1));
        assertThat(losses).as("the relay dropped the slot itself").isEmpty();
    }

    @Test
    void nothingIsLeftOfALostTail() {
        long kept = city.log.head("main").position().seq();
        city.send(
                open("lost"),
                transfer("a", "lost", 9),
                "'type':'create_order','order':'lost','payee':'a','amount':1,'currency':'USD'");
        copies.awaitAll("main");

        city.loseAfter("main", kept);
        copies.awaitRedis("main");
        copies.awaitSql("main");
        pay();
        copies.awaitAll("main");
    }

    @Test
    void aSecondNodeSharesANewSetAndOneRelayWorks() {
        city.addSet("second");
        city.send(open("x@second"), open("y@second"));
        Random random = new Random(5);
        Relay other = city.relay("two");
        try (Projections shared = city.projections("two")) {
            Copies.eventually(() -> {
                pay();
                city.send(IntStream.rangeClosed(0, random.nextInt(20))
                        .mapToObj(i -> transfer("x@second", "y@second", 1 + random.nextInt(99)))
                        .toArray(String[]::new));
                assertThat(shared.status().stores()).hasSize(2);
                assertThat(projections.status().stores()).hasSize(2);
            });
            assertThat(List.of(relay.status().active(), other.status().active()))
                    .containsOnlyOnce(true);
            relay.close();
            relay = other;
            pay();
            copies.awaitAll("main");
            copies.awaitAll("second");
        }
        city.send(transfer("x@second", "y@second", 1));
        copies.awaitAll("second");
        try (Topics topics = new Topics(city.kafka)) {
            assertThat(topics.describe(Topics.EVENTS).orElseThrow().partitions())
                    .hasSize(2);
        }
    }
}
