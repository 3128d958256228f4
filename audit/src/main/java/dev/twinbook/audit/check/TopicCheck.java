package dev.twinbook.audit.check;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.kafka.TopicSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.relay.EventsTopic;
import dev.twinbook.projections.relay.SentEvents;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Reads the events topic whole, and checks the topics' settings. It only reports: the one repair is to delete the topic,
 * which makes other people's subscribers skip events.
 */
final class TopicCheck {
    static final String COPY = "topic " + Topics.EVENTS;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(100);

    private final AuditRun run;
    private final AuditSite site;

    TopicCheck(AuditRun run) {
        this.run = run;
        site = run.site;
    }

    void run() {
        try (Topics topics = new Topics(site.requireKafka());
                EventsTopic events = new EventsTopic(site.requireKafka())) {
            SentEvents sent = new SentEvents(site.database(), events);
            Optional<TopicDescription> topic = topics.describe(Topics.EVENTS);
            int partitions = topic.map(found -> found.partitions().size()).orElse(0);
            List<Finding> findings = new ArrayList<>();
            for (String set : site.books().bookSets()) {
                int partition = site.sets().partitionOf(set);
                if (partition < partitions) {
                    PartitionCheck check =
                            new PartitionCheck(site, set, new TopicSettings(topics, Topics.EVENTS).keepsAll());
                    findings.addAll(
                            read(check, set, site.books().checkpoints().sharedSeq(set, sent.last(set, partition))));
                } else {
                    run.stood(set, COPY, 0, site.books().headSeq(set), "it has yet to be made");
                }
            }
            // What was read of a topic that was deleted meanwhile says nothing.
            Optional<Uuid> idNow = topics.describe(Topics.EVENTS).map(TopicDescription::topicId);
            if (idNow.equals(topic.map(TopicDescription::topicId))) {
                findings.forEach(run::found);
            }
            for (String name : List.of(Topics.EVENTS, Topics.COMMANDS, Topics.REPLIES, Topics.DEAD_LETTERS)) {
                topics.problems(name).forEach(problem -> report(name, problem));
            }
        }
    }

    private void report(String topic, TopicSettings.Problem problem) {
        run.found(new Finding(
                Finding.Store.TOPIC,
                "topic " + topic,
                Names.CONTROL_SET,
                Finding.Kind.WRONG,
                "the setting " + problem.setting(),
                problem.found(),
                problem.wanted(),
                false));
    }

    private List<Finding> read(PartitionCheck check, String set, long sentSeq) {
        TopicPartition where = new TopicPartition(Topics.EVENTS, site.sets().partitionOf(set));
        Map<String, Object> properties = site.requireKafka().clientProperties();
        properties.putAll(Map.of(
                "auto.offset.reset", "earliest",
                "allow.auto.create.topics", "false",
                "fetch.max.wait.ms", "10",
                "max.poll.records", "5000",
                "max.partition.fetch.bytes", Integer.toString(4 << 20),
                "receive.buffer.bytes", "-1"));
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(where));
            long headSeq = site.books().headSeq(set);
            long end =
                    requireNonNull(consumer.endOffsets(List.of(where), TIMEOUT).get(where));
            long silentPolls = 0;
            while (consumer.position(where, TIMEOUT) < end) {
                List<ConsumerRecord<byte[], byte[]>> records =
                        consumer.poll(POLL).records(where);
                silentPolls = records.isEmpty() ? silentPolls + 1 : 0;
                if (silentPolls > TIMEOUT.dividedBy(POLL)) {
                    throw new UnavailableException(site.requireKafka() + " does not give the end of " + where);
                }
                records.forEach(record -> check.add(record.offset(), record.value()));
                run.progress.at("reading the " + COPY + " of " + set, consumer.position(where, TIMEOUT), end);
            }
            check.finish(sentSeq);
            run.stood(set, COPY, check.reachedSeq, headSeq, null);
            return check.findings;
        } catch (DamagedLogException e) {
            run.stood(
                    set, COPY, check.reachedSeq, site.books().headSeq(set), "it cannot be compared with a damaged log");
            return List.of();
        } catch (KafkaException e) {
            throw new UnavailableException(site.requireKafka() + ": " + e.getMessage(), e);
        }
    }
}
