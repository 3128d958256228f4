package dev.twinbook.replication.relay;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.Lease;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.ledger.watch.Loop;
import dev.twinbook.ledger.watch.Trouble;
import dev.twinbook.replication.kafka.KafkaSettings;
import dev.twinbook.replication.projection.LogMarks;
import dev.twinbook.replication.projection.Losses;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Sends the log of every Set to the events topic. Each node has one, and that which holds the city's lease works. */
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
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);
    private static final Duration LOOK_WITHOUT_SLOT = Duration.ofMillis(100);

    private final KafkaSettings kafka;
    private final SetDirectory directory;
    private final IntSupplier schemaId;
    private final MeterRegistry meters;
    private final Database database;
    private final Lease lease;
    private final Slot slot;
    private final Tailing tailing;
    private final EventsTopic topic;
    private final Trouble trouble = new Trouble("the relay");
    private final Losses losses = new Losses();
    private final Loop loop;
    private @Nullable Uuid lastTopicId;
    private volatile @Nullable Lanes lanes;

    /**
     * Starts at once, whichever servers are away. The read tables must be installed.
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
        database = new Database(postgres, "relay", 2, PATIENCE);
        lease = new Lease(database, "the relay", node, InstantSource.system(), LEASE);
        slot = new Slot(database);
        topic = new EventsTopic(kafka);
        tailing = new Tailing(postgres, slot, this::offer, () -> tellLoss("the replication slot"));
        loop = Loop.watched("relay", this::step, this::finish);
        Gauge.builder("twinbook.relay.active", () -> lanes == null ? 0 : 1).register(meters);
        loop.start();
    }

    private void offer(Batch batch) {
        Lanes current = lanes;
        if (current != null && !current.offer(batch)) {
            loop.wake();
        }
    }

    private Duration step() {
        try {
            Lanes current = lanes;
            if (current == null) {
                if (!takeLease()) {
                    trouble.clear();
                    return LOOK_EVERY;
                }
                // A killed node may have left it, and Kafka may be away for long.
                slot.drop();
                current = open();
                lanes = current;
            }
            lease.renew();
            boolean more = current.step(tailing.isLive());
            tailing.step();
            trouble.clear();
            return more ? Duration.ZERO : tailing.isLive() ? LOOK_EVERY : LOOK_WITHOUT_SLOT;
        } catch (RuntimeException e) {
            trouble.report(e);
            stop();
            return LOOK_EVERY;
        }
    }

    /** @return false if another node has it */
    private boolean takeLease() {
        try {
            lease.take();
            return true;
        } catch (UnavailableException e) {
            if (e.getCause() != null) {
                throw e;
            }
            return false;
        }
    }

    private Lanes open() {
        topic.topics.ensureEvents(directory.all().size());
        int id = schemaId.getAsInt();
        Uuid topicId = topic.id();
        if (lastTopicId != null && !lastTopicId.equals(topicId)) {
            tellLoss("the whole topic");
        }
        lastTopicId = topicId;
        lease.take();
        meters.counter("twinbook.relay.starts").increment();
        return new Lanes(
                directory,
                new Lane.Shared(
                        new PostgresLog(database),
                        new LogMarks(database),
                        topic,
                        topicId,
                        new SentEvents(database, topic),
                        new Sender(kafka),
                        id,
                        meters.counter("twinbook.relay.events"),
                        meters.counter("twinbook.relay.filled.events")));
    }

    private void stop() {
        Lanes current = lanes;
        lanes = null;
        try {
            if (current != null) {
                current.close();
                tailing.close();
                if (takeLease()) {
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

    public Losses losses() {
        return losses;
    }

    public Status status() {
        Lanes current = lanes;
        return current == null
                ? new Status(false, false, Map.of(), trouble.problem())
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
