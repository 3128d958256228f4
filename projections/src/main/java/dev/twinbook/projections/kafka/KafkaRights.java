package dev.twinbook.projections.kafka;

import static java.util.Objects.requireNonNull;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.CreatePartitionsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Logs in to Kafka, and tries each right that a node needs on a topic that it makes for the purpose. */
public final class KafkaRights {
    /** On every topic whose name starts with {@link #PREFIX}. Its consumer groups need only {@code READ}. */
    public static final List<AclOperation> ON_TOPICS = List.of(
            AclOperation.CREATE,
            AclOperation.READ,
            AclOperation.WRITE,
            AclOperation.ALTER,
            AclOperation.DELETE,
            AclOperation.DESCRIBE_CONFIGS,
            AclOperation.ALTER_CONFIGS);

    public static final String PREFIX = "twinbook";

    private static final Duration RETRY_FOR = Duration.ofSeconds(20);
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration SILENT_READ = Duration.ofSeconds(2);

    private final KafkaSettings settings;
    private final Topics topics;

    /** By the option of kafka-acls that names the kind of resource, the operations that were denied. */
    private final Map<String, Set<AclOperation>> denied = new TreeMap<>();

    private final List<String> problems = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    private KafkaRights(KafkaSettings settings, Topics topics) {
        this.settings = settings;
        this.topics = topics;
    }

    /**
     * @param risk whether risk rules run, whose stream has a group and topics of its own
     * @throws UnavailableException if Kafka is down, or refuses the login
     */
    public static KafkaRights of(KafkaSettings settings, boolean risk) {
        try (Topics topics = new Topics(settings)) {
            KafkaRights rights = new KafkaRights(settings, topics);
            topics.brokerHosts();
            rights.tryTopic("twinbook.check");
            rights.tryGroup("twinbook.intake");
            rights.tryGroup("twinbook-projections");
            if (risk) {
                rights.tryTopic("twinbook-risk-check");
                rights.tryGroup("twinbook-risk");
            }
            rights.checkExistingTopics();
            return rights;
        }
    }

    /** Each a sentence with its remedy, like the warnings. */
    public List<String> problems(String user) {
        return Stream.concat(
                        problems.stream().distinct(),
                        denied.entrySet().stream().map(each -> grant(user, each.getKey(), each.getValue())))
                .toList();
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    private String grant(String user, String resource, Set<AclOperation> operations) {
        StringBuilder command = new StringBuilder("kafka-acls.sh --add --allow-principal User:" + user);
        command.append(" --resource-pattern-type prefixed --%s %s".formatted(resource, PREFIX));
        operations.forEach(operation -> command.append(" --operation ").append(spelling(operation)));
        return "%s denies some of what a node does with a %s; grant it: %s".formatted(settings, resource, command);
    }

    /** As kafka-acls spells it: DESCRIBE_CONFIGS is DescribeConfigs. */
    public static String spelling(AclOperation operation) {
        return Stream.of(operation.name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }

    private void tryTopic(String name) {
        String topic = name + "-" + UUID.randomUUID();
        boolean made;
        try {
            made = onTopic(AclOperation.CREATE, () -> topics.create(topic, 1, Topics.KEEP_ALL));
        } catch (UnavailableException e) {
            if (!Topics.isRefusal(e)) {
                throw e;
            }
            String remedy = e.getCause() instanceof InvalidReplicationFactorException
                    ? "start more brokers, or lower kafka.replication_factor"
                    : "allow the settings that a node gives its topics";
            problems.add("%s makes no topic (%s); %s"
                    .formatted(settings, requireNonNull(e.getCause()).getMessage(), remedy));
            return;
        }
        if (!made) {
            // Without a topic the other rights cannot be tried, and granting one twice does no harm.
            ON_TOPICS.forEach(operation -> deny("topic", operation));
            return;
        }
        try {
            use(topic);
        } finally {
            tryToDelete(topic);
        }
    }

    private void tryToDelete(String topic) {
        String left = "; the check's topic " + topic + " is left for you to delete";
        try {
            if (!onTopic(AclOperation.DELETE, () -> delete(topic))) {
                problems.add(settings + " denies deleting a topic" + left);
            }
        } catch (UnavailableException e) {
            if (!(e.getCause() instanceof TopicDeletionDisabledException)) {
                throw e;
            }
            warnings.add(settings + " deletes no topics, so 'rebuild topic' will fail" + left);
        }
    }

    private void use(String topic) {
        boolean written = onTopic(AclOperation.WRITE, () -> write(topic));
        onTopic(AclOperation.READ, () -> read(topic, written ? RETRY_FOR : SILENT_READ));
        onTopic(AclOperation.DESCRIBE_CONFIGS, () -> new TopicSettings(topics, topic));
        onTopic(
                AclOperation.ALTER_CONFIGS,
                () -> TopicSettings.set(topics, topic, TopicSettings.CLEANUP_POLICY, "delete"));
        onTopic(
                AclOperation.ALTER,
                () -> topics.call(kafka -> kafka.createPartitions(
                                Map.of(topic, NewPartitions.increaseTo(2)),
                                new CreatePartitionsOptions().validateOnly(true))
                        .all()));
    }

    private void delete(String topic) {
        Topics.tolerating(
                UnknownTopicOrPartitionException.class,
                () -> topics.call(kafka -> kafka.deleteTopics(List.of(topic)).all()));
    }

    private void write(String topic) {
        Map<String, Object> properties = settings.clientProperties();
        // An idempotent producer that may write nowhere waits for its id, and never says what was denied.
        properties.putAll(Map.of("enable.idempotence", false, "max.block.ms", 5_000));
        try (var producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            topics.call(unused -> producer.send(new ProducerRecord<>(topic, new byte[1])));
        }
    }

    /** A read that is denied throws at once. */
    private void read(String topic, Duration wait) {
        Map<String, Object> properties = settings.clientProperties();
        properties.putAll(
                Map.of("auto.offset.reset", "earliest", "allow.auto.create.topics", false, "fetch.max.wait.ms", 10));
        try (var consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            consumer.poll(wait);
        } catch (KafkaException e) {
            throw new UnavailableException(settings + ": " + e.getMessage(), e);
        }
    }

    /** Removing a member needs the same right as joining, and this member does not exist. */
    private void tryGroup(String group) {
        var nobody = new RemoveMembersFromConsumerGroupOptions(
                List.of(new MemberToRemove(UUID.randomUUID().toString())));
        isAllowed(
                "group",
                AclOperation.READ,
                () -> Topics.tolerating(
                        UnknownMemberIdException.class,
                        () -> topics.call(kafka -> kafka.removeMembersFromConsumerGroup(group, nobody)
                                .all())));
    }

    /** A rule for one topic can take away what the prefix gives, and an old topic may have fewer copies. */
    private void checkExistingTopics() {
        List<String> own = topics.call(kafka -> kafka.listTopics().names()).stream()
                .filter(name -> name.startsWith(PREFIX) && Topics.isReserved(name) && !name.contains("-check"))
                .toList();
        DescribeTopicsOptions withRights = new DescribeTopicsOptions().includeAuthorizedOperations(true);
        Integer copies = settings.policy().copies();
        for (TopicDescription topic : topics.call(
                        kafka -> kafka.describeTopics(own, withRights).allTopicNames())
                .values()) {
            Set<AclOperation> allowed = topic.authorizedOperations();
            List<AclOperation> lacking = ON_TOPICS.stream()
                    .filter(operation -> allowed != null && !allowed.contains(operation))
                    .toList();
            if (!lacking.isEmpty() && !denied.containsKey("topic")) {
                problems.add(
                        "%s denies %s on the topic %s; allow it there too".formatted(settings, lacking, topic.name()));
            }
            if (copies != null && Topics.copiesOf(topic) < copies) {
                warnings.add("the topic %s has %s of %s copies; add the rest with kafka-reassign-partitions.sh"
                        .formatted(topic.name(), Topics.copiesOf(topic), copies));
            }
        }
    }

    private boolean onTopic(AclOperation operation, Runnable attempt) {
        return isAllowed("topic", operation, attempt);
    }

    /** A new topic or group takes a moment to be known to every broker, so an attempt is repeated meanwhile. */
    private boolean isAllowed(String resource, AclOperation operation, Runnable attempt) {
        MonotonicTime deadline = MonotonicTime.in(RETRY_FOR);
        while (true) {
            try {
                attempt.run();
                return true;
            } catch (UnavailableException e) {
                if (Topics.isDenial(e)) {
                    deny(resource, operation);
                    return false;
                }
                if (Topics.isRefusal(e) || deadline.hasPassed()) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private void deny(String resource, AclOperation operation) {
        denied.computeIfAbsent(resource, none -> new TreeSet<>()).add(operation);
    }
}
