package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.job.Progress;
import dev.twinbook.replication.kafka.Topics;
import dev.twinbook.replication.relay.EventsTopic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Deletes the events topic, which the relay then makes again and fills from the log. */
public final class TopicRebuild {
    private TopicRebuild() {}

    public static void run(AuditSite site, Progress progress) {
        Map<String, Long> heads = new LinkedHashMap<>();
        site.bookSets().forEach(set -> heads.put(set, site.headSeq(set)));
        try (Topics topics = new Topics(site.kafka());
                EventsTopic topic = new EventsTopic(site.kafka())) {
            topics.describe(Topics.EVENTS).ifPresent(old -> {
                topics.call(kafka -> kafka.deleteTopics(List.of(Topics.EVENTS)).all());
                Rebuild.await(
                        "the deletion of " + Topics.EVENTS,
                        () -> topics.describe(Topics.EVENTS)
                                        .filter(now -> now.topicId().equals(old.topicId()))
                                        .isPresent()
                                ? 0
                                : 1,
                        1,
                        progress);
            });
            heads.forEach((set, head) -> {
                int partition = site.sets().partitionOf(set);
                LongSupplier sent = () -> {
                    long seq = topic.lastEvent(set, partition).seq();
                    return seq > 0 && topic.lacksBeginning(set, partition) ? 0 : seq;
                };
                Rebuild.await("the topic of " + set, sent, head, progress);
            });
        }
    }
}
