package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.app.Twinbook.Result;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.projections.kafka.KafkaRights;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.TopicPolicy;
import dev.twinbook.projections.kafka.TopicSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.stream.EventStream;
import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Kafka;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.avro.PublishedEvents;
import dev.twinbook.schemas.event.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A node on a broker as a provider runs it: with the authorizer on and just the manual's ACLs, topics made for whoever
 * asks, records of at most 1 MiB, and no {@code flush.messages}.
 */
@Tag("slow")
class HostedKafkaTest {
    /** The broker loads it. */
    public static final class ProviderPolicy implements CreateTopicPolicy, AlterConfigPolicy {
        @Override
        public void validate(CreateTopicPolicy.RequestMetadata request) {
            check(request.configs());
        }

        @Override
        public void validate(AlterConfigPolicy.RequestMetadata request) {
            check(request.configs());
        }

        private static void check(Map<String, String> settings) {
            if (settings.containsKey("flush.messages")
                    || Integer.parseInt(settings.getOrDefault("max.message.bytes", "0")) > 1 << 20) {
                throw new PolicyViolationException("not on this plan");
            }
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    private static final ServerFolder FOLDER = ServerFolder.temporary("twinbook-hosted-");
    private static final ChildProcess NODE = new ChildProcess(FOLDER, "node");

    private static Kafka kafka;
    private static Topics owner;
    private static String yaml;
    private static Path config;

    @BeforeAll
    static void start() {
        String users = "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"twinbook\""
                + " password=\"%1$s\" user_twinbook=\"%1$s\" user_books=\"hunter2\" user_reader=\"hunter2\";";
        kafka = new Kafka(
                FOLDER.resolve("kafka"),
                Ports.ANY,
                Map.of(
                        "listener.name.client.plain.sasl.jaas.config",
                        users.formatted(new ServerFolder(FOLDER.resolve("kafka")).secret("password")),
                        "authorizer.class.name",
                        "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "super.users",
                        "User:twinbook",
                        "create.topic.policy.class.name",
                        ProviderPolicy.class.getName(),
                        "alter.config.policy.class.name",
                        ProviderPolicy.class.getName(),
                        "auto.create.topics.enable",
                        "true",
                        "group.min.session.timeout.ms",
                        "6000"));
        kafka.start();
        owner = new Topics(new KafkaSettings(kafka.clientProperties()));
        allow("books", ResourceType.TOPIC, KafkaRights.PREFIX, KafkaRights.ON_TOPICS);
        allow("books", ResourceType.GROUP, KafkaRights.PREFIX, List.of(AclOperation.READ));
        allow("books", ResourceType.TOPIC, "backfill", List.of(AclOperation.CREATE, AclOperation.WRITE));
        allow("reader", ResourceType.TOPIC, KafkaRights.PREFIX, List.of(AclOperation.CREATE, AclOperation.READ));
        DatabaseAddress database = TestServers.freshDatabase();
        yaml = """
                tokens: [{name: owner, secret: the-token-of-the-test, scopes: [admin]}]
                risk: {rules: [{name: quick, kind: velocity, window: PT1H, count: 1000}]}
                cities:
                  main:
                    postgres: {url: "%s", user: "%s", password: "%s"}
                    kafka: {bootstrap: "%s", username: books, password: hunter2, replication_factor: 1, events_retention: P3D}
                    nodes: [{http: "127.0.0.1:%s", admin: "127.0.0.1:%s", lane: "127.0.0.1:%s", state: state}]
                """.formatted(
                        database.jdbcUrl(),
                        database.user(),
                        database.password(),
                        kafka.bootstrap(),
                        Ports.free(),
                        Ports.free(),
                        Ports.free());
        config = FOLDER.write("twinbook.yaml", yaml);
        NODE.start(LocalNode.twinbook("serve", "--config=" + config));
        NODE.awaitReady(() -> NODE.hasPrinted("ready"));
        submit(open("a", true), open("b", false), transfer("first", "a", "b", 1));
    }

    @AfterAll
    static void stop() {
        NODE.kill();
        owner.close();
        kafka.kill();
        String log = FOLDER.read("node.log").orElseThrow();
        FOLDER.deleteAll();
        assertThat(log).doesNotContain("hunter2", "Authoriz", "uthorized");
    }

    private static void allow(String user, ResourceType type, String prefix, List<AclOperation> operations) {
        List<AclBinding> acls = operations.stream()
                .map(operation -> new AclBinding(
                        new ResourcePattern(type, prefix, PatternType.PREFIXED),
                        new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW)))
                .toList();
        owner.call(admin -> admin.createAcls(acls).all());
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(2)).pollInSameThread().pollInterval(Duration.ofMillis(200));
    }

    private static Result run(String... arguments) {
        return Twinbook.run(Stream.concat(Stream.of(arguments), Stream.of("--config=" + config))
                .toArray(String[]::new));
    }

    /** @return the last one's seq */
    private static long submit(String... commands) {
        List<String> seqs = run(
                        "submit",
                        Twinbook.scratchFile(String.join("\n", commands)).toString())
                .succeeded()
                .each("seq");
        return Long.parseLong(seqs.get(seqs.size() - 1));
    }

    private static Result check(String changedYaml) {
        return Twinbook.run(
                "config", "check", FOLDER.write("changed.yaml", changedYaml).toString(), "--connect");
    }

    private static List<ConsumerRecord<byte[], byte[]>> readUntil(
            String topic, Predicate<ConsumerRecord<byte[], byte[]>> last) {
        Map<String, Object> properties = new KafkaSettings(kafka.clientProperties()).clientProperties();
        properties.putAll(
                Map.of("auto.offset.reset", "earliest", "allow.auto.create.topics", false, "fetch.max.wait.ms", 10));
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            soon().until(() -> owner.describe(topic).isPresent());
            consumer.assign(owner.await(topic).partitions().stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            soon().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                return records.stream().anyMatch(last);
            });
        }
        return records;
    }

    private static List<Event> eventsUntil(String topic, long seq) {
        return readUntil(topic, record -> EventStream.decode(record.value()).seq() == seq).stream()
                .map(record -> EventStream.decode(record.value()))
                .toList();
    }

    @Test
    void theManualListsTheAclsThatTheCheckAsksFor() throws IOException {
        check(yaml).succeeded();

        Result reader = check(yaml.replace("username: books", "username: reader"));
        assertThat(reader.exitCode()).as(reader.err()).isEqualTo(Failure.USAGE);
        assertThat(reader.err())
                .contains("User:reader --resource-pattern-type prefixed --group twinbook --operation Read")
                .contains("--topic twinbook --operation Write --operation Delete --operation Alter"
                        + " --operation DescribeConfigs --operation AlterConfigs");
        assertThat(Files.readString(Path.of("../docs/operating/hosted.md")))
                .contains(KafkaRights.ON_TOPICS.stream()
                        .map(operation -> "--operation " + KafkaRights.spelling(operation))
                        .toList());
    }

    @Test
    void theCheckNamesAWrongPasswordAndTooFewBrokers() {
        Result stranger = check(yaml.replace("password: hunter2", "password: hunter3"));
        assertThat(stranger.exitCode()).isEqualTo(Failure.UNREACHABLE);
        assertThat(stranger.err()).contains("Authentication failed").doesNotContain("hunter");

        assertThat(check(yaml.replace("replication_factor: 1", "replication_factor: 4"))
                        .err())
                .contains("lower kafka.replication_factor");
        soon().until(() -> owner.describe(Topics.COMMANDS).isPresent());
        try (Topics topics =
                new Topics(new KafkaSettings(kafka.clientProperties(), new TopicPolicy(4, 1 << 20, null)))) {
            assertThat(topics.problems(Topics.COMMANDS))
                    .containsExactly(new TopicSettings.Problem("replication.factor", "1", "4"));
        }
    }

    @Test
    void aCommandFromKafkaIsAnswered() {
        soon().until(() -> owner.describe(Topics.COMMANDS).isPresent());
        KafkaSettings books = ConfigFile.read(config).city("main").kafka().settings();
        try (var producer =
                new KafkaProducer<>(books.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(
                    Topics.COMMANDS, transfer("by-kafka", "a", "b", 1).getBytes(UTF_8)));
        }

        assertThat(readUntil(Topics.REPLIES, record -> new String(record.key(), UTF_8).equals("by-kafka")))
                .hasSize(1);
    }

    @Test
    void anEventTooLargeForTheTopicIsShortenedThereAndWholeEverywhereElse() {
        String payer = "𠀀".repeat(128);
        String payee = "𠀁".repeat(128);
        String leg = "{\"from\":\"%s\",\"to\":\"%s\",\"amount\":1000000,\"currency\":\"USD\"}".formatted(payer, payee);
        long large = submit(
                open(payer, true).replace("open-" + payer, "open-payer"),
                open(payee, false).replace("open-" + payee, "open-payee"),
                "{\"id\":\"large\",\"type\":\"transfer\",\"legs\":[%s]}"
                        .formatted(String.join(",", Collections.nCopies(1_000, leg))));
        long next = submit(transfer("after-large", "a", "b", 1));

        assertThat(eventsUntil(Topics.EVENTS, next))
                .filteredOn(PublishedEvents::isShortened)
                .extracting(Event::seq)
                .containsExactly(large);
        soon().until(() -> run("alerts", "--account", payer).out().contains("quick"));
        run("audit").succeeded();
    }

    @Test
    void whatRetentionTookIsReplayedIntoAnotherTopic() {
        long head = submit(transfer("r1", "a", "b", 1), transfer("r2", "a", "b", 2), transfer("r3", "a", "b", 3));
        eventsUntil(Topics.EVENTS, head);
        assertThat(new TopicSettings(owner, Topics.EVENTS).overrides()).containsEntry("retention.ms", "259200000");
        owner.call(admin -> admin.deleteRecords(
                        Map.of(new TopicPartition(Topics.EVENTS, 0), RecordsToDelete.beforeOffset(-1)))
                .all());
        run("audit").succeeded();

        assertThat(run("replay", "--topic=backfill", "--after=" + (head - 3), "--until=" + (head - 1))
                        .succeeded()
                        .out())
                .contains("seqs %s to %s of main".formatted(head - 2, head - 1));
        assertThat(eventsUntil("backfill", head - 1)).extracting(Event::command).containsExactly("r1", "r2");
        assertThat(run("replay", "--topic=backfill", "--to=2000-01-01T00:00:00Z")
                        .succeeded()
                        .out())
                .contains("no event");
        Result denied = run("replay", "--topic=not-granted");
        assertThat(denied.exitCode()).isEqualTo(Failure.USAGE);
        assertThat(denied.err()).contains("not-granted", "Write on it");
        for (String own : List.of("twinbook.events", "twinbook_commands", "twinbook.retry.x", "__offsets", "a b")) {
            assertThat(run("replay", "--topic=" + own).exitCode()).as(own).isEqualTo(Failure.USAGE);
        }
    }
}
