package dev.twinbook.projections.kafka;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.ClockWatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Makes the product's topics. Its calls block for a few seconds at most, and throw {@link UnavailableException}. */
public final class Topics implements AutoCloseable {
    public static final String COMMANDS = "twinbook.commands";
    public static final String REPLIES = "twinbook.replies";
    public static final String EVENTS = "twinbook.events";
    public static final String DEAD_LETTERS = "twinbook.dead-letters";
    public static final String RETRY_PREFIX = "twinbook.retry.";
    public static final int MAX_MESSAGE_BYTES = 16 << 20;

    /** More than a record's key, headers and framing take. */
    public static final int RECORD_OVERHEAD_BYTES = 1 << 10;

    static final Map<String, String> KEEP_ALL = Map.of("retention.ms", "-1", "retention.bytes", "-1");

    private static final Logger LOG = LoggerFactory.getLogger(Topics.class);
    private static final int INTAKE_PARTITIONS = 4;
    private static final int DEFAULT_COPIES = 3;
    private static final Duration PAUSE = Duration.ofMillis(50);

    /** Settings without which nothing that was acknowledged is lost. */
    private static final Set<String> OPTIONAL = Set.of(TopicSettings.MAX_MESSAGE_BYTES, TopicSettings.FLUSH);

    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final KafkaSettings settings;
    private @Nullable Admin admin;
    private @Nullable ClockWatch clockWatch;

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
        Duration retention = settings.policy().eventsRetention();
        return switch (topic) {
            case EVENTS ->
                retention == null
                        ? KEEP_ALL
                        : Map.of(TopicSettings.RETENTION, Long.toString(retention.toMillis()), "retention.bytes", "-1");
            // These topics' records exist nowhere else, so a lone broker syncs each to disk.
            case COMMANDS, DEAD_LETTERS -> copies() == 1 ? Map.of(TopicSettings.FLUSH, "1") : Map.of();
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
        logIfRefused(Level.WARN, "the settings of " + topic + " cannot be read", () -> replaceDefaults(found, config));
    }

    /**
     * A hosted Kafka may cap the size of a record, and refuse {@code flush.messages}. A node works without either, so it
     * asks for less until the topic is made.
     *
     * @return false if another client was first
     */
    public boolean create(String topic, int partitions, Map<String, String> config) {
        int copies = copies();
        Iterator<Map<String, String>> choices =
                choices(withCommon(config, copies)).iterator();
        while (true) {
            NewTopic wanted = new NewTopic(topic, partitions, (short) copies).configs(choices.next());
            try {
                return tolerating(
                                TopicExistsException.class,
                                () -> call(kafka -> kafka.createTopics(List.of(wanted))
                                        .all()
                                        .thenApply(done -> true)))
                        .isPresent();
            } catch (UnavailableException e) {
                boolean forbidden = e.getCause() instanceof PolicyViolationException
                        || e.getCause() instanceof InvalidConfigurationException;
                if (!forbidden || !choices.hasNext()) {
                    throw e;
                }
            }
        }
    }

    /** The best first. The last leaves the size of a record to the broker. */
    private Set<Map<String, String>> choices(Map<String, String> wanted) {
        Set<Map<String, String>> choices = new LinkedHashSet<>();
        for (int mebibytes : List.of(16, 8, 4, 2, 0)) {
            Map<String, String> choice = new HashMap<>(wanted);
            int bytes = Math.min(mebibytes << 20, settings.policy().maxMessageBytes());
            choice.compute(TopicSettings.MAX_MESSAGE_BYTES, (name, old) -> bytes == 0 ? null : Integer.toString(bytes));
            choices.add(Map.copyOf(choice));
            choice.remove(TopicSettings.FLUSH);
            choices.add(choice);
        }
        return choices;
    }

    private Map<String, String> withCommon(Map<String, String> config, int copies) {
        Map<String, String> all = new HashMap<>(config);
        all.put(TopicSettings.CLEANUP_POLICY, "delete");
        all.put(
                TopicSettings.MAX_MESSAGE_BYTES,
                Integer.toString(settings.policy().maxMessageBytes()));
        all.put(TopicSettings.MIN_IN_SYNC, Integer.toString(minInSync(copies)));
        return all;
    }

    /** How many of a topic's copies must have a record before it is acknowledged. */
    public static int minInSync(int copies) {
        return copies >= DEFAULT_COPIES ? 2 : 1;
    }

    /** A topic's settings that the configuration gives. */
    private Set<String> configured(String topic) {
        Set<String> names = new HashSet<>();
        if (settings.policy().copies() != null) {
            names.add(TopicSettings.MIN_IN_SYNC);
        }
        if (settings.policy().eventsRetention() != null && topic.equals(EVENTS)) {
            names.add(TopicSettings.RETENTION);
        }
        return names;
    }

    /** A broker makes a missing topic for any client that asks, with its own defaults, such as a retention of 7 days. */
    private void replaceDefaults(TopicDescription topic, Map<String, String> config) {
        TopicSettings found = new TopicSettings(this, topic.name());
        Set<String> configured = configured(topic.name());
        for (TopicSettings.Problem problem : found.problems(withCommon(config, copiesOf(topic)), configured)) {
            String complaint = "the topic %s has %s=%s and needs %s"
                    .formatted(topic.name(), problem.setting(), problem.found(), problem.wanted());
            if (found.isInherited(problem.setting()) || configured.contains(problem.setting())) {
                logIfRefused(
                        OPTIONAL.contains(problem.setting()) ? Level.DEBUG : Level.WARN,
                        complaint,
                        () -> found.set(problem.setting(), problem.wanted()));
            } else {
                LOG.warn(complaint);
            }
        }
    }

    /** A hosted Kafka may forbid a setting. The topic still works, and the audit reports what it needs and lacks. */
    private static void logIfRefused(Level level, String complaint, Runnable request) {
        try {
            request.run();
        } catch (UnavailableException e) {
            if (!isRefusal(e)) {
                throw e;
            }
            LOG.atLevel(level).log("{}: {}", complaint, e.getMessage());
        }
    }

    /** Whether Kafka has answered, and would answer so again. */
    static boolean isRefusal(UnavailableException e) {
        return e.getCause() instanceof ApiException && !(e.getCause() instanceof RetriableException);
    }

    /** Whether an ACL is missing. */
    public static boolean isDenial(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .anyMatch(AuthorizationException.class::isInstance);
    }

    /** What {@link #ensure} has not put right in one of the four named topics. Empty if the topic does not exist. */
    public List<TopicSettings.Problem> problems(String topic) {
        List<TopicSettings.Problem> problems = new ArrayList<>();
        describe(topic).map(Topics::copiesOf).ifPresent(found -> {
            problems.addAll(
                    new TopicSettings(this, topic).problems(withCommon(settingsOf(topic), found), configured(topic)));
            problems.removeIf(problem -> OPTIONAL.contains(problem.setting()));
            int wanted = copies();
            if (found < wanted && (found == 1 || settings.policy().copies() != null)) {
                problems.add(new TopicSettings.Problem(
                        "replication.factor", Integer.toString(found), Integer.toString(wanted)));
            }
        });
        return problems;
    }

    static int copiesOf(TopicDescription topic) {
        return topic.partitions().get(0).replicas().size();
    }

    /** The largest batch of records that may be sent to a topic. */
    public int maxMessageBytes(String topic) {
        int configured = settings.policy().maxMessageBytes();
        return tolerating(TopicAuthorizationException.class, () -> whenKnown(() -> new TopicSettings(this, topic)))
                .map(found -> Math.min(configured, found.maxMessageBytes()))
                .orElse(configured);
    }

    /** Describes a topic that may have just been made. */
    public TopicDescription await(String topic) {
        return whenKnown(() -> call(
                kafka -> kafka.describeTopics(List.of(topic)).topicNameValues().get(topic)));
    }

    /** A broker learns of a new topic a moment after it was made. */
    private static <T> T whenKnown(Supplier<T> call) {
        for (MonotonicTime deadline = MonotonicTime.in(TIMEOUT); !deadline.hasPassed(); ) {
            Optional<T> answer = tolerating(UnknownTopicOrPartitionException.class, call);
            if (answer.isPresent()) {
                return answer.get();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return call.get();
    }

    /** Whether Twinbook or Kafka uses a name, now or later. To Kafka, two names that differ only by . and _ collide. */
    public static boolean isReserved(String topic) {
        String name = topic.replace('_', '.');
        return Set.of(COMMANDS, REPLIES, EVENTS, DEAD_LETTERS).contains(name)
                || Stream.of(RETRY_PREFIX, "twinbook-risk-", "twinbook-projections-", "..")
                        .anyMatch(name::startsWith);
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

    static <T> Optional<T> tolerating(Class<? extends KafkaException> harmless, Supplier<T> call) {
        try {
            return Optional.ofNullable(call.get());
        } catch (UnavailableException e) {
            if (harmless.isInstance(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Those that run, and those that are down but hold a copy of the events. One that is down has only its id. */
    public List<Node> brokers() {
        Map<Integer, Node> byId = new TreeMap<>();
        call(kafka -> kafka.describeCluster().nodes()).forEach(broker -> byId.put(broker.id(), broker));
        describe(EVENTS).stream()
                .flatMap(topic -> topic.partitions().stream())
                .flatMap(partition -> partition.replicas().stream())
                .forEach(broker -> byId.putIfAbsent(broker.id(), broker));
        return List.copyOf(byId.values());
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
        if (settings.policy().copies() != null) {
            return settings.policy().copies();
        }
        int brokers = call(kafka -> kafka.describeCluster().nodes()).size();
        int before = describe(COMMANDS).map(Topics::copiesOf).orElse(0);
        return Math.min(DEFAULT_COPIES, Math.max(brokers, before));
    }

    private synchronized Admin admin() {
        if (admin == null) {
            Map<String, Object> properties = settings.clientProperties();
            properties.put("request.timeout.ms", (int) TIMEOUT.toMillis());
            properties.put("default.api.timeout.ms", (int) TIMEOUT.toMillis());
            admin = Admin.create(properties);
            clockWatch = new ClockWatch("a Kafka admin client", this::dropAdmin);
        }
        return admin;
    }

    private synchronized void dropAdmin() {
        close();
        admin = null;
    }

    @Override
    public synchronized void close() {
        if (clockWatch != null) {
            clockWatch.close();
        }
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
