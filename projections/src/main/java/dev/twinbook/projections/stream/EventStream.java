package dev.twinbook.projections.stream;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.ClockWatch;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.runtime.watchdog.Worker;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.registry.WireFormat;
import io.micrometer.core.instrument.Counter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.processor.LogAndSkipOnInvalidTimestamp;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs Kafka Streams over the events topic, and starts it anew whenever it has stopped. */
public final class EventStream implements EventSource {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

    private final Properties properties = new Properties();
    private final String application;
    private final Supplier<Topology> topology;
    private final SetDirectory directory;
    private final String member;
    private final Topics topics;
    private final FailureLog failures;
    private final Counter starts;
    private final Loop loop;
    private volatile @Nullable KafkaStreams streams;
    private @Nullable StreamWorker worker;
    private @Nullable ClockWatch clockWatch;

    /** @param topology made anew at each start; it may block or throw */
    public EventStream(
            String application,
            KafkaSettings kafka,
            SetDirectory directory,
            String node,
            Path folder,
            Supplier<Topology> topology,
            Counter starts) {
        this.application = application;
        this.topology = topology;
        failures = new FailureLog("Kafka Streams for " + application);
        this.directory = directory;
        topics = new Topics(kafka);
        this.starts = starts;
        properties.put("application.id", application);
        properties.put("state.dir", folder.toString());
        // A node that restarts gets its partitions back without waiting for its old membership to time out.
        member = node.replaceAll("[^\\w.-]", "_") + "-" + Integer.toHexString(node.hashCode());
        properties.put("main.consumer.group.instance.id", member);
        properties.put("consumer.session.timeout.ms", "6000");
        properties.put("consumer.heartbeat.interval.ms", "1000");
        properties.put("consumer.metadata.max.age.ms", "2000");
        properties.put("consumer.max.poll.records", "5000");
        properties.put("consumer.max.partition.fetch.bytes", Integer.toString(4 << 20));
        properties.put("consumer.receive.buffer.bytes", "-1");
        properties.put("buffered.records.per.partition", "10000");
        properties.put("max.task.idle.ms", "-1");
        properties.put("poll.ms", "500");
        // Offsets only save rereading: the position that counts is in each store.
        properties.put("commit.interval.ms", "2000");
        properties.put("default.timestamp.extractor", LogAndSkipOnInvalidTimestamp.class);
        properties.putAll(kafka.clientProperties());
        loop = new Loop("streams-watch", this::step, this::finish);
        loop.start();
    }

    private Duration step() {
        try {
            KafkaStreams current = streams;
            if (current == null
                    || current.state().hasStartedOrFinishedShuttingDown()
                    || (worker != null && worker.wasRestarted())) {
                topics.ensureEvents(directory.all().size());
                if (current != null) {
                    stop();
                    leaveGroup();
                }
                start();
            } else if (current.state() == KafkaStreams.State.RUNNING) {
                failures.clear();
            }
        } catch (RuntimeException e) {
            failures.report(e);
        }
        return POLL_INTERVAL;
    }

    private void start() {
        // The brokers' own default is one copy, with which a lost broker would stop a repartitioned stream.
        int copies = topics.copies();
        properties.put("replication.factor", copies);
        properties.put("topic.min.insync.replicas", Topics.minInSync(copies));
        // A size that the cluster has allowed. An account's risk windows can outgrow the default.
        int maxBytes = topics.maxMessageBytes(Topics.EVENTS);
        if (maxBytes >= 2 << 20) {
            properties.put("topic.max.message.bytes", maxBytes);
            properties.put("producer.max.request.size", maxBytes);
        }
        StreamClients clients = new StreamClients();
        KafkaStreams started = new KafkaStreams(topology.get(), properties, clients);
        streams = started;
        started.setUncaughtExceptionHandler(failure -> {
            failures.report(failure);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
        starts.increment();
        started.start();
        worker = new StreamWorker(application, started, clients);
        Worker.RUNNING.add(worker);
        clockWatch = new ClockWatch(worker.name(), worker::restart);
    }

    /** A member that comes back is given its former assignment, even one that was an error. */
    private void leaveGroup() {
        RemoveMembersFromConsumerGroupOptions self =
                new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove(member + "-1")));
        try {
            topics.call(kafka ->
                    kafka.removeMembersFromConsumerGroup(application, self).all());
        } catch (UnavailableException e) {
            LoggerFactory.getLogger(EventStream.class).debug("it has left already, or will after the next failure", e);
        }
    }

    private void stop() {
        KafkaStreams current = streams;
        streams = null;
        if (worker != null) {
            Worker.RUNNING.remove(worker);
        }
        if (clockWatch != null) {
            clockWatch.close();
        }
        if (current != null) {
            current.close(CloseOptions.timeout(CLOSE_TIMEOUT)
                    .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        }
    }

    private void finish() {
        stop();
        topics.close();
    }

    /** Null for a record that is no event. */
    public static @Nullable Event decode(byte @Nullable [] value) {
        try {
            return value != null && WireFormat.isFramed(value)
                    ? Schemas.EVENTS.decode(value, WireFormat.HEADER_BYTES, value.length - WireFormat.HEADER_BYTES)
                    : null;
        } catch (RuntimeException notAnEvent) {
            return null;
        }
    }

    @Override
    public String state() {
        KafkaStreams current = streams;
        return current == null ? "waiting" : EnumNames.of(current.state());
    }

    @Override
    public @Nullable String problem() {
        return failures.problem();
    }

    @Override
    public void close() {
        loop.close();
    }
}
