package dev.twinbook.gateway.kafka;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicDescription;

/** Notices that a topic in use was deleted, or that Kafka is down, which its clients would wait out in silence. */
final class TopicWatch {
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final Topics topics;
    private final Map<String, String> ids = new HashMap<>();
    private MonotonicTime checkedAt = MonotonicTime.now();

    TopicWatch(Topics topics) {
        this.topics = topics;
    }

    /** The id of a topic that has just been made sure of. It is watched from now on. */
    String watch(String topic) {
        return ids.computeIfAbsent(
                topic,
                name -> topics.describe(name)
                        .map(found -> found.topicId().toString())
                        .orElseThrow(() -> new UnavailableException("the topic " + name + " is not there yet")));
    }

    boolean watches(String topic) {
        return ids.containsKey(topic);
    }

    void checkIfDue() {
        if (checkedAt.isOlderThan(INTERVAL)) {
            check();
        }
    }

    void check() {
        Map<String, TopicDescription> now = topics.call(
                kafka -> kafka.describeTopics(List.copyOf(ids.keySet())).allTopicNames());
        now.forEach((topic, found) -> {
            if (!found.topicId().toString().equals(ids.get(topic))) {
                throw new UnavailableException("the topic " + topic + " was deleted and made anew");
            }
        });
        checkedAt = MonotonicTime.now();
    }
}
