package dev.twinbook.audit.check;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.rebuild.TopicRebuild;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.log.DamagedLogException;
import dev.twinbook.replication.kafka.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the events topic whole. A record cannot be changed in place, so the topic is mended by sending it all again. */
final class TopicCheck {
    static final String COPY = "topic " + Topics.EVENTS;

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(100);

    private final Pass pass;
    private final AuditSite site;
    private final List<Finding> findings = new ArrayList<>();
    private boolean aheadOfLog;

    TopicCheck(Pass pass) {
        this.pass = pass;
        site = pass.site;
    }

    void read() {
        try (Topics topics = new Topics(site.kafka())) {
            Optional<TopicDescription> topic = topics.describe(Topics.EVENTS);
            int partitions = topic.map(found -> found.partitions().size()).orElse(0);
            List<PartitionCheck> checks = new ArrayList<>();
            for (String set : site.bookSets()) {
                if (site.sets().partitionOf(set) < partitions) {
                    read(new PartitionCheck(site, set, keepsAll(topics)), set).ifPresent(checks::add);
                } else {
                    pass.stood(set, COPY, 0, site.headSeq(set), "it has yet to be made");
                }
            }
            // What was read of a topic that was deleted meanwhile says nothing.
            Optional<Uuid> idNow = topics.describe(Topics.EVENTS).map(TopicDescription::topicId);
            if (idNow.equals(topic.map(TopicDescription::topicId))) {
                checks.forEach(check -> findings.addAll(check.findings));
                aheadOfLog = checks.stream().anyMatch(check -> check.aheadOfLog);
            }
        }
    }

    /** An operator may have given it a retention of their own. */
    private static boolean keepsAll(Topics topics) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, Topics.EVENTS);
        Config config = topics.call(
                kafka -> kafka.describeConfigs(List.of(topic)).values().get(topic));
        return Stream.of("retention.ms", "retention.bytes")
                .allMatch(key -> config.get(key).value().equals("-1"));
    }

    private Optional<PartitionCheck> read(PartitionCheck check, String set) {
        TopicPartition where = new TopicPartition(Topics.EVENTS, site.sets().partitionOf(set));
        Map<String, Object> properties = site.kafka().clientProperties();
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
            long headSeq = site.headSeq(set);
            long end =
                    requireNonNull(consumer.endOffsets(List.of(where), PATIENCE).get(where));
            long silentPolls = 0;
            while (consumer.position(where, PATIENCE) < end) {
                List<ConsumerRecord<byte[], byte[]>> records =
                        consumer.poll(POLL).records(where);
                silentPolls = records.isEmpty() ? silentPolls + 1 : 0;
                if (silentPolls > PATIENCE.dividedBy(POLL)) {
                    throw new UnavailableException(site.kafka() + " does not give the end of " + where);
                }
                records.forEach(record -> check.add(record.offset(), record.value()));
                pass.progress.at("reading the " + COPY + " of " + set, consumer.position(where, PATIENCE), end);
            }
            pass.stood(set, COPY, check.reachedSeq, headSeq, null);
            return Optional.of(check);
        } catch (DamagedLogException e) {
            pass.stood(set, COPY, check.reachedSeq, site.headSeq(set), "it cannot be compared with a damaged log");
            return Optional.empty();
        } catch (KafkaException e) {
            throw new UnavailableException(site.kafka() + ": " + e.getMessage(), e);
        }
    }

    /** The topic is left as it is while it may hold events that the log has lost. */
    void report(boolean logsAreWhole) {
        if (logsAreWhole && !aheadOfLog && !pass.table.mendedWithin(COPY, pass.manner.topicRest())) {
            pass.foundTogether(findings, () -> TopicRebuild.run(site, pass.progress.urgent()));
        } else {
            findings.forEach(pass::found);
        }
    }
}
