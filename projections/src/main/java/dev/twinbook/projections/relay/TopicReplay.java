package dev.twinbook.projections.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.past.BatchRange;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Sends a range of the log to a topic of the user's choice, as the events topic carries it. */
public final class TopicReplay {
    /**
     * The events within every bound.
     *
     * @param untilSeq inclusive, like {@code from}; the other two bounds are exclusive
     */
    public record Range(
            List<String> sets,
            long afterSeq,
            long untilSeq,
            @Nullable Instant from,
            @Nullable Instant to) {}

    /** The events of one Set that Kafka has stored. */
    public record Sent(String set, long afterSeq, long events) {}

    private final LogReader log;
    private final Timeline timeline;
    private final SetDirectory directory;
    private final KafkaSettings kafka;
    private final IntSupplier schemaId;

    /** @param schemaId gives the registry's id of the events' schema; it may block or throw */
    public TopicReplay(Database database, SetDirectory directory, KafkaSettings kafka, IntSupplier schemaId) {
        log = new PostgresLog(database);
        timeline = new Timeline(database);
        this.directory = directory;
        this.kafka = kafka;
        this.schemaId = schemaId;
    }

    /** @throws IllegalArgumentException unless it can be the name of a user's topic */
    public static String checkedTopic(String topic) {
        if (!topic.matches("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,249}")) {
            throw new IllegalArgumentException("topic must be 1 to 249 ASCII letters, digits, . _ and -");
        }
        if (Topics.isReserved(topic)) {
            throw new IllegalArgumentException("topic must not be one of Twinbook's or Kafka's own");
        }
        return topic;
    }

    /**
     * A topic that exists is left as it is. A missing one is made with a partition for each Set.
     *
     * @throws IllegalArgumentException if Kafka denies the use of the topic
     */
    public List<Sent> run(String topic, Range range, Progress progress) {
        try {
            return replay(topic, range, progress);
        } catch (RuntimeException e) {
            if (Topics.isDenial(e)) {
                throw new IllegalArgumentException(
                        "%s denies the topic %s; grant Twinbook's login Write on it, and Create if it is missing"
                                .formatted(kafka, topic),
                        e);
            }
            throw e;
        }
    }

    private List<Sent> replay(String topic, Range range, Progress progress) {
        int partitions;
        int maxBytes;
        try (Topics topics = new Topics(kafka)) {
            if (topics.describe(checkedTopic(topic)).isEmpty()) {
                topics.create(topic, directory.all().size(), Map.of());
            }
            partitions = topics.await(topic).partitions().size();
            maxBytes = topics.maxMessageBytes(topic);
        }
        EventRecords records = new EventRecords(topic, schemaId.getAsInt(), maxBytes);
        List<Sent> sent = new ArrayList<>();
        try (EventProducer producer = new EventProducer(kafka, maxBytes)) {
            for (String set : range.sets()) {
                sent.add(send(set, directory.partitionOf(set) % partitions, range, records, producer, progress));
            }
            producer.flush();
        }
        return sent;
    }

    private Sent send(
            String set, int partition, Range range, EventRecords records, EventProducer producer, Progress progress) {
        long after = Math.max(range.afterSeq(), range.from() == null ? 0 : lastBefore(set, range.from()));
        long until = Math.min(
                range.untilSeq(), range.to() == null ? log.head(set).position().seq() : lastBefore(set, range.to()));
        byte[] key = set.getBytes(UTF_8);
        BatchRange batches = new BatchRange(log, set, after, until);
        while (batches.hasNext()) {
            Batch batch = batches.next();
            List<byte[]> events = log.batchReader().encodedEvents(batch);
            long last = Math.min(until, batch.lastSeq());
            for (long seq = Math.max(after + 1, batch.firstSeq()); seq <= last; seq++) {
                // With the event's own time, an old record would expire at once under the topic's retention.
                producer.send(records.of(partition, null, key, events.get((int) (seq - batch.firstSeq()))));
            }
            progress.at("sending the events of " + set, last - after, until - after);
        }
        return new Sent(set, after, Math.max(0, until - after));
    }

    private long lastBefore(String set, Instant time) {
        return timeline.seqAt(set, time.minusNanos(1));
    }
}
