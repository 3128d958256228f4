package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.projections.kafka.TopicSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.relay.EventsTopic;
import dev.twinbook.projections.relay.SentEvents;
import dev.twinbook.runtime.job.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * Deletes the events topic, which the relay then makes again and fills from the log. Subscribers lose their offsets by
 * it, so it runs only when an operator names the topic.
 */
final class TopicRebuild {
    private TopicRebuild() {}

    static void run(AuditSite site, Progress progress) {
        Map<String, Long> heads = new LinkedHashMap<>();
        site.books().bookSets().forEach(set -> heads.put(set, site.books().headSeq(set)));
        try (Topics topics = new Topics(site.requireKafka());
                EventsTopic topic = new EventsTopic(site.requireKafka())) {
            topics.describe(Topics.EVENTS).ifPresent(old -> replace(topics, old.topicId(), progress));
            SentEvents sentEvents = new SentEvents(site.database(), topic);
            heads.forEach((set, head) -> {
                int partition = site.sets().partitionOf(set);
                LongSupplier sent = () -> sentEvents.last(set, partition).seq();
                Rebuild.await("the topic of " + set, sent, head, progress);
                // Records that were on their way to the old topic can land in the new one, before the first event.
                if (head > 0 && topic.lacksBeginning(set, partition)) {
                    topic.offsetOfFirstEvent(set, partition).ifPresent(first -> trim(topics, partition, first));
                }
            });
        }
    }

    /** The new topic gets the settings that were made on the old one. */
    private static void replace(Topics topics, Uuid oldId, Progress progress) {
        Map<String, String> overrides = new TopicSettings(topics, Topics.EVENTS).overrides();
        topics.call(kafka -> kafka.deleteTopics(List.of(Topics.EVENTS)).all());
        LongSupplier replaced = () -> {
            if (topics.describe(Topics.EVENTS)
                    .filter(now -> !now.topicId().equals(oldId))
                    .isEmpty()) {
                return 0;
            }
            new TopicSettings(topics, Topics.EVENTS).restore(overrides);
            return 1;
        };
        Rebuild.await("the new topic " + Topics.EVENTS, replaced, 1, progress);
    }

    private static void trim(Topics topics, int partition, long offset) {
        Map<TopicPartition, RecordsToDelete> records =
                Map.of(new TopicPartition(Topics.EVENTS, partition), RecordsToDelete.beforeOffset(offset));
        topics.call(kafka -> kafka.deleteRecords(records).all());
    }
}
