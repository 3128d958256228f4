package dev.twinbook.projections.relay;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.writer.WriterStatus;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.store.LogCheckpoints;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.Loop;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Sends the log of every Set to the events topic. Each node has a relay, but only the one that holds the city's lease
 * works.
 */
public final class Relay implements AutoCloseable {
    /**
     * @param active whether this node is the one that relays
     * @param tailing whether batches come from the replication slot, and not only from the table
     * @param sent the last seq of each Set that was handed to Kafka
     */
    public record Status(
            boolean active,
            boolean tailing,
            Map<String, Long> sent,
            @Nullable String problem) {}

    private static final Duration LEASE = Duration.ofSeconds(4);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
    private static final Duration POLL_INTERVAL_WITHOUT_SLOT = Duration.ofMillis(100);

    /** The first batch after a silence is found by this poll, about as soon as the slot would bring it. */
    private static final Duration POLL_INTERVAL_WHILE_IDLE = Duration.ofMillis(50);

    private final KafkaSettings kafka;
    private final SetDirectory directory;
    private final IntSupplier schemaId;
    private final MeterRegistry meters;
    private final Database database;
    private final Lease lease;
    private final ReplicationSlot slot;
    private final TailSupervisor tailing;
    private final LogActivity activity;
    private final EventsTopic topic;
    private final FailureLog failures = new FailureLog("the relay");
    private final LossListener losses = new LossListener();
    private final Loop loop;
    private @Nullable Uuid lastTopicId;
    private MonotonicTime publishAt = MonotonicTime.now();
    private volatile @Nullable SetPublishers publishers;

    /**
     * Starts at once, whichever servers are down. The read tables must be installed.
     *
     * @param schemaId gives the registry's id of the events' schema; it may block or throw
     */
    public Relay(
            PostgresSettings postgres,
            KafkaSettings kafka,
            SetDirectory directory,
            String node,
            IntSupplier schemaId,
            MeterRegistry meters) {
        this.kafka = kafka;
        this.directory = directory;
        this.schemaId = schemaId;
        this.meters = meters;
        database = new Database(postgres, "relay", 2, TIMEOUT);
        lease = new Lease(database, "the relay", node, InstantSource.system(), LEASE);
        slot = new ReplicationSlot(database);
        activity = new LogActivity(database);
        topic = new EventsTopic(kafka);
        tailing = new TailSupervisor(postgres, slot, this::offer, () -> tellLoss("the replication slot"));
        loop = Loop.watched("relay", this::step, this::finish);
        Gauge.builder("twinbook.relay.active", () -> publishers == null ? 0 : 1).register(meters);
        loop.start();
    }

    private void offer(Batch batch) {
        SetPublishers current = publishers;
        if (current != null && !current.offer(batch)) {
            loop.wake();
        }
    }

    private Duration step() {
        try {
            SetPublishers current = publishers;
            if (current == null) {
                if (!lease.tryToTake()) {
                    failures.clear();
                    return POLL_INTERVAL;
                }
                // A killed node may have left its slot behind, and Kafka may be down for long.
                slot.drop();
                current = open();
                publishers = current;
            }
            return relay(current);
        } catch (RuntimeException e) {
            failures.report(e);
            stop();
            return POLL_INTERVAL;
        }
    }

    private Duration relay(SetPublishers current) {
        boolean wasIdle = activity.isIdle();
        if (publishAt.hasPassed() || !activity.isSurelyIdle()) {
            activity.poll();
            tailing.setIdle(activity.isIdle());
        }
        if (activity.isIdle() && !publishAt.hasPassed()) {
            return POLL_INTERVAL_WHILE_IDLE;
        }
        lease.renew();
        boolean more = current.step(tailing.isLive() && !wasIdle);
        tailing.step();
        failures.clear();
        Duration pause = more ? Duration.ZERO : tailing.isLive() ? POLL_INTERVAL : POLL_INTERVAL_WITHOUT_SLOT;
        publishAt = MonotonicTime.in(pause);
        return activity.isIdle() && !more ? POLL_INTERVAL_WHILE_IDLE : pause;
    }

    private SetPublishers open() {
        topic.topics.ensureEvents(directory.all().size());
        int id = schemaId.getAsInt();
        Uuid topicId = topic.id();
        if (lastTopicId != null && !lastTopicId.equals(topicId)) {
            tellLoss("the whole topic");
        }
        lastTopicId = topicId;
        int maxBytes = topic.topics.maxMessageBytes(Topics.EVENTS);
        lease.take();
        meters.counter("twinbook.relay.starts").increment();
        return new SetPublishers(
                directory,
                new SetPublisher.Shared(
                        new PostgresLog(database),
                        new LogCheckpoints(database),
                        topic,
                        topicId,
                        new SentEvents(database, topic),
                        new EventProducer(kafka, maxBytes),
                        new EventRecords(Topics.EVENTS, id, maxBytes),
                        meters.counter("twinbook.relay.events"),
                        meters.counter("twinbook.relay.filled.events")));
    }

    private void stop() {
        SetPublishers current = publishers;
        publishers = null;
        try {
            if (current != null) {
                // The producer's close throws after the watchdog's interrupt, and the tail must end even so.
                try {
                    current.close();
                } finally {
                    tailing.close();
                }
                if (lease.tryToTake()) {
                    slot.drop();
                }
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Relay.class).debug("the slot is left for the next relay to drop", e);
        }
        lease.release();
    }

    private void finish() {
        stop();
        topic.close();
        database.close();
    }

    private void tellLoss(String subject) {
        directory.all().forEach(set -> losses.tell("topic", set.name(), subject));
    }

    /** Spares an idle relay most of its queries while this node writes every Set. */
    public void follow(Supplier<List<WriterStatus>> ownWriters) {
        activity.follow(ownWriters);
    }

    public LossListener losses() {
        return losses;
    }

    public Status status() {
        SetPublishers current = publishers;
        return current == null
                ? new Status(false, false, Map.of(), failures.problem())
                : new Status(
                        true,
                        tailing.isLive(),
                        current.sentSeqs(),
                        current.problem().orElse(tailing.problem()));
    }

    @Override
    public void close() {
        loop.close();
    }
}
