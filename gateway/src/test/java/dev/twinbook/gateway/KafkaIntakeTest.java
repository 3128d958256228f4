package dev.twinbook.gateway;

import static dev.twinbook.gateway.TestNode.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.kafka.FinalReplies;
import dev.twinbook.gateway.kafka.IntakeSettings;
import dev.twinbook.gateway.kafka.KafkaIntake;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.TopicPolicy;
import dev.twinbook.projections.kafka.TopicSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.registry.RegistryClient;
import dev.twinbook.schemas.registry.SchemaRegistry;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class KafkaIntakeTest {
    private static final KafkaSettings KAFKA =
            new KafkaSettings(TestServers.kafka().clientProperties());

    private final TestNode node = TestNode.shared();
    private final Topics topics = new Topics(KAFKA);
    private final KafkaProducer<byte[], byte[]> producer =
            new KafkaProducer<>(KAFKA.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer());
    private final KafkaConsumer<byte[], byte[]> consumer =
            new KafkaConsumer<>(KAFKA.clientProperties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    private final Map<String, Reply> replies = new HashMap<>();
    private final List<ConsumerRecord<byte[], byte[]>> deadLetters = new ArrayList<>();
    private Identity identity = new Identity("kafka", Set.of(Scope.WRITE), List.of());
    private KafkaSettings intakeKafka = KAFKA;
    private KafkaIntake intake;
    private FinalReplies finals;

    @BeforeEach
    void listen() {
        topics.ensureIntake();
        consumer.assign(Stream.of(Topics.REPLIES, Topics.DEAD_LETTERS)
                .flatMap(topic -> await()
                        .ignoreExceptions()
                        .atMost(Duration.ofSeconds(60))
                        .until(() -> topics.describe(topic).orElseThrow(), found -> true)
                        .partitions()
                        .stream()
                        .map(partition -> new TopicPartition(topic, partition.partition())))
                .toList());
        consumer.seekToBeginning(consumer.assignment());
        TopicPartition deadLetterPartition = new TopicPartition(Topics.DEAD_LETTERS, 0);
        consumer.seekToEnd(List.of(deadLetterPartition));
        consumer.position(deadLetterPartition);
    }

    @AfterEach
    void stop() {
        intake.close();
        finals.close();
        producer.close();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        topics.close();
    }

    private void start(String name, SchemaRegistry registry) {
        IntakeSettings settings = new IntakeSettings(intakeKafka, name, identity);
        if (finals == null) {
            finals = new FinalReplies(node.database, settings, node.books.router(), registry);
        }
        intake = new KafkaIntake(settings, node.books, registry, finals, node.backPressure, node.meters);
    }

    private void send(byte[] value) {
        producer.send(new ProducerRecord<>(Topics.COMMANDS, "key".getBytes(UTF_8), value));
    }

    private void send(String json) {
        send(json.getBytes(UTF_8));
    }

    private void readUntil(BooleanSupplier condition) {
        TestNode.eventually(() -> {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(20))) {
                byte[] value = record.value();
                if (record.topic().equals(Topics.REPLIES)) {
                    assertThat(node.registry.schema(WireFormat.schemaId(value))).contains(Schemas.REPLY);
                    replies.putIfAbsent(
                            new String(record.key(), UTF_8),
                            Schemas.REPLIES.decode(
                                    value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES));
                } else {
                    deadLetters.add(record);
                }
            }
            return condition.getAsBoolean();
        });
    }

    private Reply replyTo(String id) {
        readUntil(() -> replies.containsKey(id));
        return replies.get(id);
    }

    @Test
    void takesABatchAsJsonAndAsAvro() throws Exception {
        node.open("batched");
        start("batches", node.registry);
        String batch = """
                {"id":"%s","type":"batch","commands":[
                  {"type":"transfer","from":"bank","to":"batched","amount":5,"currency":"USD"},
                  {"type":"transfer","from":"batched","to":"bank","amount":%d,"currency":"USD"}]}""";
        GenericRecord fields = CommandJson.parse(
                        batch.formatted("avro-batch", 2).getBytes(UTF_8))
                .commands()
                .get(0)
                .fields();
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        new GenericDatumWriter<GenericRecord>(Schemas.COMMAND)
                .write(fields, EncoderFactory.get().directBinaryEncoder(avro, null));

        send(batch.formatted("json-batch", 6));
        send(WireFormat.frame(
                node.registry.register(SchemaRegistry.subjectOf(Topics.COMMANDS), Schemas.COMMAND),
                avro.toByteArray()));

        assertThat(replyTo("json-batch").index()).isEqualTo(1);
        assertThat(replyTo("avro-batch").status()).isEqualTo(Status.ACCEPTED);
        assertThat(node.balance("batched")).isEqualTo(3);
    }

    @Test
    void anIdentityWithPrefixesHasItsOwnIdsAndGetsNoOtherReply() {
        node.open("feed.till");
        node.post(transfer("feed.funded", "bank", "feed.till", 5));
        identity = new Identity("kafka", Set.of(Scope.WRITE), List.of("feed."));
        start("limited", node.registry);

        send(transfer("feed.funded", "bank", "feed.till", 5));
        send(transfer("not-the-feeds", "feed.till", "bank", 1));
        send(transfer("feed.spent", "feed.till", "bank", 2));

        assertThat(replyTo("feed.funded").reason()).isEqualTo(Reason.FORBIDDEN);
        assertThat(replyTo("not-the-feeds").reason()).isEqualTo(Reason.FORBIDDEN);
        assertThat(replyTo("feed.spent").status()).isEqualTo(Status.ACCEPTED);
        assertThat(node.balance("feed.till")).isEqualTo(3);
    }

    @Test
    void malformedRecordsAndARegistryOutageLoseNothing() throws IOException {
        node.open("k");
        RegistryClient down = new RegistryClient(URI.create("http://127.0.0.1:" + Ports.free()), null, null);
        AtomicReference<SchemaRegistry> asked = new AtomicReference<>(down);
        start("one", new SchemaRegistry() {
            @Override
            public int register(String subject, Schema schema) {
                return node.registry.register(subject, schema);
            }

            @Override
            public Optional<Schema> schema(int id) {
                return asked.get().schema(id);
            }
        });
        int schemaId = node.registry.register("twinbook.commands-value", RegistryTest.NARROW);
        send("garbage");
        send(transfer("zero", "bank", "k", 0));
        send(transfer("json", "bank", "k", 9007199254740993L));
        send(WireFormat.frame(
                schemaId, RegistryTest.avro(RegistryTest.NARROW, "transfer", "avro", "k", "bank", 7, "USD", null)));
        send(transfer("avro", "k", "bank", 7));
        send(transfer("last", "k", "bank", 1));
        assertThat(replyTo("zero").reason()).isEqualTo(Reason.INVALID);
        assertThat(replyTo("json").status()).isEqualTo(Status.ACCEPTED);
        TestNode.eventually(() -> String.valueOf(intake.status().waiting()).contains("schema registry"));
        assertThat(node.balance("k")).isEqualTo(9007199254740993L);
        asked.set(node.registry);
        assertThat(replyTo("avro").seq()).isLessThan(replyTo("last").seq());
        assertThat(node.balance("k")).isEqualTo(9007199254740993L - 8);
        readUntil(() -> deadLetters.size() >= 2);
        assertThat(deadLetters.get(0).value()).asString(UTF_8).isEqualTo("garbage");
        assertThat(deadLetters.get(0).key()).asString(UTF_8).isEqualTo("key");
        assertThat(deadLetters.get(1).headers().lastHeader("twinbook.cause").value())
                .asString(UTF_8)
                .contains("amount");
    }

    @Test
    void aCommandWaitsWhileItsSetMayExistInAnotherCity() {
        node.open("cut-off");
        node.books.sets().compareWithWriter(Optional.empty());
        try {
            start("cut-off", node.registry);
            send(transfer("unheard-of", "bank@new", "shop@new", 1));
            send(transfer("behind-unheard-of", "bank", "cut-off", 1));
            TestNode.eventually(() -> String.valueOf(intake.status().waiting()).contains("the Set new"));
            assertThat(node.balance("cut-off")).isZero();
        } finally {
            node.books.sets().compareWithWriter(Optional.of(0L));
        }
        assertThat(replyTo("unheard-of").message()).contains("an unknown Set");
        assertThat(replyTo("behind-unheard-of").status()).isEqualTo(Status.ACCEPTED);
        TestNode.eventually(() -> intake.status().waiting() == null);
    }

    @Test
    void aBacklogWaitsForTheStores() {
        node.open("held-back");
        IntStream.range(0, 50).forEach(i -> send(transfer("held-back-" + i, "bank", "held-back", 1)));
        producer.flush();
        int askedBefore = node.bulkRatesAsked.get();
        node.bulkRates.put("local", 0.0);
        try {
            start("held-back", node.registry);
            TestNode.eventually(() -> node.bulkRatesAsked.get() > askedBefore + 20);
            assertThat(node.balance("held-back")).isLessThan(50);
        } finally {
            node.bulkRates.clear();
        }
        assertThat(replyTo("held-back-49").status()).isEqualTo(Status.ACCEPTED);
        assertThat(node.balance("held-back")).isEqualTo(50);
    }

    @Test
    void aFinalReplyIsNotPutOffByAClockThatWasSetBack() {
        start("set-back", node.registry);
        send("""
                {"id":"set-back","type":"open_account","account":"set-back","currency":"USD"}""");
        readUntil(() -> replies.containsKey("set-back"));
        Reply first = replies.remove("set-back");

        node.database.update(
                "insert into intake.owed_replies (set_name, command, since, look_at)"
                        + " values (?, 'set-back', now() + interval '1 h', now() + interval '1 h')",
                first.set());
        readUntil(() -> replies.containsKey("set-back"));
        assertThat(replies.get("set-back").seq()).isEqualTo(first.seq());
    }

    @Test
    void aCommandTooLargeForTheRetryTopicIsParkedInParts() {
        String topic = "twinbook.retry.far";
        intakeKafka = new KafkaSettings(KAFKA.properties(), new TopicPolicy(null, 500_000, null));
        topics.ensure(topic, 1, Map.of());
        topics.await(topic);
        new TopicSettings(topics, topic).set("max.message.bytes", "500000");
        start("one", node.registry);
        node.setWaiting("far", true);
        String put = "{\"id\":\"%s\",\"type\":\"put_document\",\"document\":\"parts@far\","
                + "\"content_type\":\"text/plain\",\"content\":\"%s\"}";
        try {
            // Together they are more than one fetch takes.
            IntStream.range(0, 6).forEach(i -> send(put.formatted("parts" + i, "x".repeat(1_020_000))));
            send(put.replace("@far", "").formatted("behind-parts", "x"));
            assertThat(replyTo("behind-parts").status()).isEqualTo(Status.ACCEPTED);
        } finally {
            node.setWaiting("far", false);
        }
        assertThat(IntStream.range(0, 6).mapToObj(i -> replyTo("parts" + i)))
                .allMatch(reply -> reply.status() == Status.ACCEPTED)
                .extracting(Reply::seq)
                .isSorted();
        new TopicSettings(topics, topic).set("max.message.bytes", Integer.toString(Topics.MAX_MESSAGE_BYTES));
    }

    @Test
    void parkedCommandsKeepTheirOrderAcrossNodesAndALostRetryTopic() {
        node.open("p", "p@far");
        start("one", node.registry);
        node.setWaiting("far", true);
        try {
            sendToBothSets(0, 100);
            assertThat(intake.status().partitions()).isPositive();
            intake.close();
            start("two", node.registry);
            sendToBothSets(100, 200);
            topics.call(
                    kafka -> kafka.deleteTopics(List.of("twinbook.retry.far")).all());
            sendToBothSets(200, 300);
            intake.close();
            start("one", node.registry);
            TestNode.eventually(() -> intake.status().parkedSets().contains("far"));
        } finally {
            node.setWaiting("far", false);
        }
        sendToBothSets(300, 400);
        assertThat(IntStream.range(0, 400)
                        .mapToObj(i -> replyTo("far" + i).seq())
                        .toList())
                .isSorted();
        assertThat(node.balance("p@far")).isEqualTo(400);
        assertThat(node.balance("p")).isEqualTo(400);
        TestNode.eventually(() -> intake.status().parkedSets().isEmpty());
    }

    private void sendToBothSets(int from, int to) {
        for (int i = from; i < to; i++) {
            send(transfer("far" + i, "bank@far", "p@far", 1));
            send(transfer("near" + i, "bank", "p", 1));
        }
        assertThat(replyTo("near" + (to - 1)).status()).isEqualTo(Status.ACCEPTED);
    }

    @Test
    void recordsThatUnpackToMoreThanOneTurnTakesAreAnsweredInOrder() {
        node.open("packed");
        Map<String, Object> packing = KAFKA.clientProperties();
        packing.putAll(Map.of("compression.type", "gzip", "batch.size", 15 << 20, "linger.ms", 10_000));
        try (var packer = new KafkaProducer<>(packing, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int i = 0; i < 14; i++) {
                String padded = transfer("packed" + i, "bank", "packed", 1) + " ".repeat(900_000);
                packer.send(new ProducerRecord<>(Topics.COMMANDS, "key".getBytes(UTF_8), padded.getBytes(UTF_8)));
            }
        }
        start("one", node.registry);
        List<Reply> answers =
                IntStream.range(0, 14).mapToObj(i -> replyTo("packed" + i)).toList();
        assertThat(answers).allMatch(reply -> reply.status() == Status.ACCEPTED && !reply.duplicate());
        assertThat(answers.stream().map(Reply::seq).toList()).isSorted();
    }

    @Test
    void aDeletedCommandsTopicIsMadeAgain() {
        node.open("d");
        start("one", node.registry);
        send(transfer("before", "bank", "d", 1));
        replyTo("before");
        topics.call(kafka -> kafka.deleteTopics(List.of(Topics.COMMANDS)).all());
        TestNode.eventually(() -> intake.status().waiting() != null);
        TestNode.eventually(() -> intake.status().partitions() > 0);
        send(transfer("after", "bank", "d", 1));
        assertThat(replyTo("after").status()).isEqualTo(Status.ACCEPTED);
    }
}
