package dev.twinbook.projections.stream;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.RedisStore;
import dev.twinbook.projections.sql.SqlStore;
import dev.twinbook.projections.store.LossListener;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps a city's Redis and SQL read tables, for those Sets that Kafka Streams, or else a lease, gives this node. */
public final class Projections implements AutoCloseable {
    /** @param lag in events, behind the log as last seen */
    public record FeedStatus(
            String store,
            String set,
            long seq,
            long lag,
            @Nullable String problem) {}

    /** @param streams the state of Kafka Streams; without Kafka, {@code reading_the_log} or {@code standby} */
    public record Status(String streams, @Nullable String problem, List<FeedStatus> stores) {}

    private static final Duration LOG_TIMEOUT = Duration.ofSeconds(30);

    private static final long CATCHING_UP_FROM_EVENTS = 20_000;

    private final LossListener losses = new LossListener();
    private final Database log;
    private final List<Projector> projectors = new ArrayList<>();
    private final EventSource stream;

    /** Starts at once, whichever servers are down. The read tables must be installed. */
    public Projections(
            PostgresSettings postgres,
            @Nullable KafkaSettings kafka,
            @Nullable RedisSettings redis,
            SetDirectory directory,
            String node,
            Path stateFolder,
            MeterRegistry meters) {
        log = new Database(postgres, "projections", 2, LOG_TIMEOUT);
        if (redis != null) {
            projectors.add(new Projector("redis", new RedisStore(redis), FlushPolicy.REDIS, log, losses, meters));
        }
        projectors.add(new Projector("sql", new SqlStore(postgres), FlushPolicy.SQL, log, losses, meters));
        Counter unreadable = meters.counter("twinbook.projection.unreadable.records");
        stream = kafka == null
                ? new LogPoller(log, directory, node, projectors)
                : new EventStream(
                        "twinbook-projections",
                        kafka,
                        directory,
                        node,
                        stateFolder,
                        () -> topology(() -> new SetProcessor(directory, projectors, unreadable)),
                        meters.counter("twinbook.streams.starts"));
    }

    private static Topology topology(ProcessorSupplier<byte[], byte[], Void, Void> processors) {
        return new Topology()
                .addSource("events", new ByteArrayDeserializer(), new ByteArrayDeserializer(), Topics.EVENTS)
                .addProcessor("stores", processors, "events");
    }

    public LossListener losses() {
        return losses;
    }

    public boolean areCatchingUp() {
        return status().stores().stream()
                .anyMatch(store -> store.problem() == null && store.lag() > CATCHING_UP_FROM_EVENTS);
    }

    public Status status() {
        return new Status(
                stream.state(),
                stream.problem(),
                projectors.stream()
                        .flatMap(projector -> projector.statuses().stream())
                        .toList());
    }

    @Override
    public void close() {
        stream.close();
        projectors.forEach(Projector::close);
        log.close();
    }
}
