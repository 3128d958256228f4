package dev.twinbook.replication.kafka;

import dev.twinbook.ledger.UnavailableException;
import java.time.Duration;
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
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Makes the product's topics. Its calls block for a few seconds at most, and throw {@link UnavailableException}. */
public final class Topics implements AutoCloseable {
    public static final String COMMANDS = "twinbook.commands";
    public static final String REPLIES = "twinbook.replies";
    public static final String EVENTS = "twinbook.events";
    public static final String DEAD_LETTERS = "twinbook.dead-letters";
    public static final int MAX_MESSAGE_BYTES = 16 << 20;

    private static final int INTAKE_PARTITIONS = 4;
    private static final int MAX_COPIES = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final KafkaSettings settings;
    private @Nullable Admin admin;

    /** Connects when first used. */
    public Topics(KafkaSettings settings) {
        this.settings = settings;
    }

    /** The topics of commands, replies and dead letters. */
    public void ensureIntake() {
        ensureDurable(COMMANDS, INTAKE_PARTITIONS);
        ensure(REPLIES, INTAKE_PARTITIONS, Map.of());
        ensureDurable(DEAD_LETTERS, 1);
    }

    /** The events topic is a whole copy of the log, so nothing in it expires. */
    public void ensureEvents(int sets) {
        ensure(EVENTS, Math.max(1, sets), Map.of("retention.ms", "-1"));
    }

    /** For records that exist nowhere else: a lone broker syncs each to disk. */
    public void ensureDurable(String topic, int partitions) {
        ensure(topic, partitions, copies() == 1 ? Map.of("flush.messages", "1") : Map.of());
    }

    /** Creates a topic, or adds partitions to it. The settings of one that exists are left alone. */
    public void ensure(String topic, int partitions, Map<String, String> config) {
        Optional<TopicDescription> existing = describe(topic);
        if (existing.isEmpty()) {
            int copies = copies();
            Map<String, String> all = new HashMap<>(config);
            all.putIfAbsent("max.message.bytes", Integer.toString(MAX_MESSAGE_BYTES));
            all.putIfAbsent("min.insync.replicas", copies == MAX_COPIES ? "2" : "1");
            NewTopic wanted = new NewTopic(topic, partitions, (short) copies).configs(all);
            tolerating(
                    TopicExistsException.class,
                    () -> call(kafka -> kafka.createTopics(List.of(wanted)).all()));
        } else if (existing.get().partitions().size() < partitions) {
            Map<String, NewPartitions> wider = Map.of(topic, NewPartitions.increaseTo(partitions));
            tolerating(
                    InvalidPartitionsException.class,
                    () -> call(kafka -> kafka.createPartitions(wider).all()));
        }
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
            return request.apply(admin()).get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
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

    /** How many a new topic gets. A broker that is down is not listed, but the commands topic still shows it. */
    public int copies() {
        int brokers = call(kafka -> kafka.describeCluster().nodes()).size();
        int before = describe(COMMANDS)
                .map(topic -> topic.partitions().get(0).replicas().size())
                .orElse(0);
        return Math.min(MAX_COPIES, Math.max(brokers, before));
    }

    private synchronized Admin admin() {
        if (admin == null) {
            Map<String, Object> properties = settings.clientProperties();
            properties.put("request.timeout.ms", (int) PATIENCE.toMillis());
            properties.put("default.api.timeout.ms", (int) PATIENCE.toMillis());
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
