package dev.twinbook.projections.kafka;

import dev.twinbook.runtime.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the product's topics. Its calls block for a few seconds at most, and throw {@link UnavailableException}. */
public final class Topics implements AutoCloseable {
    public static final String COMMANDS = "twinbook.commands";
    public static final String REPLIES = "twinbook.replies";
    public static final String EVENTS = "twinbook.events";
    public static final String DEAD_LETTERS = "twinbook.dead-letters";
    public static final int MAX_MESSAGE_BYTES = 16 << 20;

    static final Map<String, String> KEEP_ALL = Map.of("retention.ms", "-1", "retention.bytes", "-1");

    private static final Logger LOG = LoggerFactory.getLogger(Topics.class);
    private static final int INTAKE_PARTITIONS = 4;
    private static final int MAX_COPIES = 3;
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final KafkaSettings settings;
    private @Nullable Admin admin;

    /** Connects when first used. */
    public Topics(KafkaSettings settings) {
        this.settings = settings;
    }

    /** The topics of commands, replies and dead letters. */
    public void ensureIntake() {
        ensure(COMMANDS, INTAKE_PARTITIONS, settingsOf(COMMANDS));
        ensure(REPLIES, INTAKE_PARTITIONS, settingsOf(REPLIES));
        ensure(DEAD_LETTERS, 1, settingsOf(DEAD_LETTERS));
    }

    public void ensureEvents(int sets) {
        ensure(EVENTS, Math.max(1, sets), settingsOf(EVENTS));
    }

    private Map<String, String> settingsOf(String topic) {
        return switch (topic) {
            // A whole copy of the log.
            case EVENTS -> KEEP_ALL;
            // These topics' records exist nowhere else, so a lone broker syncs each to disk.
            case COMMANDS, DEAD_LETTERS -> copies() == 1 ? Map.of("flush.messages", "1") : Map.of();
            default -> Map.of();
        };
    }

    /** Creates a topic, or gives one that exists the partitions and settings that it lacks. */
    public void ensure(String topic, int partitions, Map<String, String> config) {
        Optional<TopicDescription> existing = describe(topic);
        if (existing.isEmpty() && create(topic, partitions, config)) {
            return;
        }
        TopicDescription found = existing.or(() -> describe(topic))
                .orElseThrow(() -> new UnavailableException("the topic " + topic + " is not there yet"));
        if (found.partitions().size() < partitions) {
            Map<String, NewPartitions> wider = Map.of(topic, NewPartitions.increaseTo(partitions));
            tolerating(
                    InvalidPartitionsException.class,
                    () -> call(kafka -> kafka.createPartitions(wider).all()));
        }
        warnIfRefused("the settings of " + topic + " cannot be read", () -> replaceDefaults(found, config));
    }

    /** @return false if another client was first */
    private boolean create(String topic, int partitions, Map<String, String> config) {
        int copies = copies();
        NewTopic wanted = new NewTopic(topic, partitions, (short) copies).configs(withCommon(config, copies));
        return tolerating(
                        TopicExistsException.class,
                        () -> call(kafka -> kafka.createTopics(List.of(wanted)).topicId(topic)))
                .isPresent();
    }

    private static Map<String, String> withCommon(Map<String, String> config, int copies) {
        Map<String, String> all = new HashMap<>(config);
        all.put(TopicSettings.CLEANUP_POLICY, "delete");
        all.put(TopicSettings.MAX_MESSAGE_BYTES, Integer.toString(MAX_MESSAGE_BYTES));
        all.put(TopicSettings.MIN_IN_SYNC, copies >= MAX_COPIES ? "2" : "1");
        return all;
    }

    /** A broker makes a missing topic for any client that asks, with its own defaults, such as a retention of 7 days. */
    private void replaceDefaults(TopicDescription topic, Map<String, String> config) {
        TopicSettings found = new TopicSettings(this, topic.name());
        for (TopicSettings.Problem problem : found.problems(withCommon(config, copiesOf(topic)))) {
            String complaint = "the topic %s has %s=%s and needs %s"
                    .formatted(topic.name(), problem.setting(), problem.found(), problem.wanted());
            if (found.isInherited(problem.setting())) {
                warnIfRefused(complaint, () -> found.set(problem.setting(), problem.wanted()));
            } else {
                LOG.warn(complaint);
            }
        }
    }

    /** A hosted Kafka may forbid a setting. The topic still works, and the audit reports what it lacks. */
    private static void warnIfRefused(String complaint, Runnable request) {
        try {
            request.run();
        } catch (UnavailableException e) {
            if (!(e.getCause() instanceof ApiException) || e.getCause() instanceof RetriableException) {
                throw e;
            }
            LOG.warn("{}: {}", complaint, e.getMessage());
        }
    }

    /** What {@link #ensure} has not put right in one of the four named topics. Empty if the topic does not exist. */
    public List<TopicSettings.Problem> problems(String topic) {
        List<TopicSettings.Problem> problems = new ArrayList<>();
        describe(topic).map(Topics::copiesOf).ifPresent(found -> {
            problems.addAll(new TopicSettings(this, topic).problems(withCommon(settingsOf(topic), found)));
            int wanted = copies();
            if (found == 1 && wanted > 1) {
                problems.add(new TopicSettings.Problem("replication.factor", "1", Integer.toString(wanted)));
            }
        });
        return problems;
    }

    private static int copiesOf(TopicDescription topic) {
        return topic.partitions().get(0).replicas().size();
    }

    public Optional<TopicDescription> describe(String topic) {
        return tolerating(
                UnknownTopicOrPartitionException.class,
                () -> call(kafka ->
                        kafka.describeTopics(List.of(topic)).topicNameValues().get(topic)));
    }

    /** Makes any call of the admin client, and waits for its answer. */
    public <T> T call(Function<Admin, Future<T>> request) {
        try {
            return request.apply(admin()).get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new UnavailableException(settings + ": " + e.getMessage(), e.getCause());
        } catch (TimeoutException | KafkaException e) {
            throw new UnavailableException(settings + " does not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("interrupted while waiting for " + settings, e);
        }
    }

    private static <T> Optional<T> tolerating(Class<? extends KafkaException> harmless, Supplier<T> call) {
        try {
            return Optional.ofNullable(call.get());
        } catch (UnavailableException e) {
            if (harmless.isInstance(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** As the running brokers advertise them. */
    public List<String> brokerHosts() {
        return call(kafka -> kafka.describeCluster().nodes()).stream()
                .map(Node::host)
                .toList();
    }

    /**
     * How many replicas a new topic gets. A broker that is down is not listed, but the commands topic still shows it.
     */
    public int copies() {
        int brokers = call(kafka -> kafka.describeCluster().nodes()).size();
        int before = describe(COMMANDS).map(Topics::copiesOf).orElse(0);
        return Math.min(MAX_COPIES, Math.max(brokers, before));
    }

    private synchronized Admin admin() {
        if (admin == null) {
            Map<String, Object> properties = settings.clientProperties();
            properties.put("request.timeout.ms", (int) TIMEOUT.toMillis());
            properties.put("default.api.timeout.ms", (int) TIMEOUT.toMillis());
            admin = Admin.create(properties);
        }
        return admin;
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
