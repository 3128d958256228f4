package dev.twinbook.projections.kafka;

import static java.util.stream.Collectors.toMap;

import dev.twinbook.runtime.UnavailableException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/** The settings of a topic that exists, as they were when read. Calls throw {@link UnavailableException}. */
public final class TopicSettings {
    /** A setting, or the number of copies, with which the topic can lose records. */
    public record Problem(String setting, String found, String wanted) {}

    static final String CLEANUP_POLICY = "cleanup.policy";
    static final String MAX_MESSAGE_BYTES = "max.message.bytes";
    static final String MIN_IN_SYNC = "min.insync.replicas";

    static final String RETENTION = "retention.ms";
    static final String FLUSH = "flush.messages";

    /** A higher value than the wanted one is as good. */
    private static final Set<String> LOWER_BOUNDS = Set.of(MAX_MESSAGE_BYTES, MIN_IN_SYNC);

    private final Topics topics;
    private final String topic;
    private final Config config;

    public TopicSettings(Topics topics, String topic) {
        this.topics = topics;
        this.topic = topic;
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        config = topics.call(
                kafka -> kafka.describeConfigs(List.of(resource)).values().get(resource));
    }

    /** Whether no record ever expires. */
    public boolean keepsAll() {
        return Topics.KEEP_ALL.entrySet().stream().allMatch(each -> meets(config.get(each.getKey()), each.getValue()));
    }

    /** What is set on the topic itself, and not inherited from the broker. Compaction is left out, as it is never right. */
    public Map<String, String> overrides() {
        return config.entries().stream()
                .filter(TopicSettings::isChosen)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }

    int maxMessageBytes() {
        return Integer.parseInt(config.get(MAX_MESSAGE_BYTES).value());
    }

    public void set(String name, String value) {
        set(topics, topic, name, value);
    }

    static void set(Topics topics, String topic, String name, String value) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Map<ConfigResource, Collection<AlterConfigOp>> change =
                Map.of(resource, List.of(new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET)));
        topics.call(kafka -> kafka.incrementalAlterConfigs(change).all());
    }

    /** Makes the settings of an earlier topic again, but lowers no bound: the cluster may have grown since. */
    public void restore(Map<String, String> overrides) {
        overrides.forEach((name, value) -> {
            if (!meets(config.get(name), value) || !LOWER_BOUNDS.contains(name)) {
                set(name, value);
            }
        });
    }

    /**
     * The settings that fall short of the wanted ones, except those that an operator chose for this topic.
     *
     * @param configured those that the configuration gives, which count even so
     */
    List<Problem> problems(Map<String, String> wanted, Set<String> configured) {
        return config.entries().stream()
                .filter(entry -> !isChosen(entry) || configured.contains(entry.name()))
                .flatMap(entry -> Stream.ofNullable(wanted.get(entry.name()))
                        .filter(value -> !meets(entry, value))
                        .map(value -> new Problem(entry.name(), entry.value(), value)))
                .toList();
    }

    boolean isInherited(String name) {
        return config.get(name).source() != ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
    }

    /** Compaction keeps one record for each key, and a key here is a whole Set, order or account. */
    private static boolean isChosen(ConfigEntry entry) {
        return entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG
                && !entry.name().equals(CLEANUP_POLICY);
    }

    private static boolean meets(ConfigEntry entry, String wanted) {
        return LOWER_BOUNDS.contains(entry.name())
                ? Long.parseLong(entry.value()) >= Long.parseLong(wanted)
                : wanted.equals(entry.value());
    }
}
