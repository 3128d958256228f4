package dev.twinbook.projections;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.relay.Relay;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.stream.Projections;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.TopicDescription;

/** One city's log with its writers, on a new database; relays and projections are started as a test needs them. */
public final class TestCity implements AutoCloseable {
    public static final int SCHEMA_ID = 7;
    public static final Duration TIMEOUT = Duration.ofSeconds(90);

    private static final Caller CALLER = Caller.system("here");

    public final PostgresSettings postgres;
    public final KafkaSettings kafka = new KafkaSettings(TestServers.kafka().clientProperties());
    public final RedisSettings redis = new RedisSettings(
            TestServers.redis().sentinels(),
            TestServers.redis().masterName(),
            TestServers.redis().password());
    public final Database database;
    public final PostgresLog log;
    public final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    public final SetDirectory directory;

    private final Path folder;
    private final Map<String, SetWriter> writers = new ConcurrentHashMap<>();
    private final ControlView control;
    private final CommandReader reader;
    private final AtomicLong ids = new AtomicLong();

    public TestCity(Path folder) {
        this(folder, new PostgresSettings(TestServers.freshDatabase().uri()));
    }

    TestCity(Path folder, PostgresSettings postgres) {
        this.folder = folder;
        this.postgres = postgres;
        database = new Database(postgres, "test", 6, Duration.ofSeconds(30));
        log = new PostgresLog(database);
        control = new ControlView(log);
        log.install();
        ReadTables.install(database);
        directory = new SetDirectory(control);
        reader = new CommandReader(directory, new Currencies(Map.of()));
    }

    public void addSet(String set) {
        directory.add(
                new ControlWriter(control, writer(Names.CONTROL_SET)),
                CALLER,
                List.of(new SetSpec(set, "here", null, false)));
    }

    public Relay relay(String node) {
        return new Relay(postgres, kafka, directory, node, () -> SCHEMA_ID, meters);
    }

    public Projections projections(String node) {
        return new Projections(postgres, kafka, redis, directory, node, folder.resolve(node), meters);
    }

    private SetWriter writer(String set) {
        return writers.computeIfAbsent(
                set,
                unused -> new SetWriter(
                        new WriterSettings(set, "here", ZoneOffset.UTC, folder.resolve("set-" + set)),
                        () -> OneCitySession.open(set, log, new Lease(database, set, "node", InstantSource.system())),
                        log,
                        meters));
    }

    /** Sends commands of one Set, each a JSON object without its braces and id, with ' for ". */
    public List<Reply> send(String... bodies) {
        List<Command> commands = new ArrayList<>();
        try {
            for (String body : bodies) {
                String json = ("{'id':'c" + ids.incrementAndGet() + "'," + body + "}").replace('\'', '"');
                commands.add(reader.read(
                        CommandJson.parse(json.getBytes(UTF_8)).commands().get(0)));
            }
        } catch (MalformedJsonException | InvalidException e) {
            throw new AssertionError(e);
        }
        SetWriter writer = writer(commands.get(0).set());
        return await().atMost(TIMEOUT)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .until(
                        () -> writer.send(CALLER, commands).join(),
                        replies -> replies.stream().noneMatch(reply -> reply.status() == Status.RETRY));
    }

    public static String open(String account) {
        return "'type':'open_account','account':'%s','currency':'USD','allow_negative':true".formatted(account);
    }

    public static String transfer(String from, String to, long amount) {
        return "'type':'transfer','from':'%s','to':'%s','amount':%d,'currency':'USD'".formatted(from, to, amount);
    }

    /** Does to a log what a lossy failover does. The seq must end a batch. */
    public void loseAfter(String set, long seq) {
        writers.remove(set).close();
        database.update("""
                with lost as (delete from ledger.log where set_name = ? and last_seq > ?)
                update ledger.heads set generation = heads.generation + 1, seq = log.last_seq, hash = log.hash
                from ledger.log where heads.set_name = ? and log.set_name = heads.set_name and log.last_seq = ?""", set, seq, set, seq);
    }

    void deleteTopic() {
        try (Topics topics = new Topics(kafka)) {
            topics.describe(Topics.EVENTS).ifPresent(old -> {
                topics.call(admin -> admin.deleteTopics(List.of(Topics.EVENTS)).all());
                Copies.eventually(
                        () -> assertThat(topics.describe(Topics.EVENTS).map(TopicDescription::topicId))
                                .isNotEqualTo(Optional.of(old.topicId())));
            });
        }
    }

    public List<Event> events(String set) {
        List<Event> events = new ArrayList<>();
        log.follow(
                set,
                Position.START,
                Long.MAX_VALUE,
                batch -> events.addAll(log.batchReader().events(batch)));
        return events;
    }

    public double count(String meter) {
        return meters.find(meter).counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    @Override
    public void close() {
        writers.values().forEach(SetWriter::close);
        database.close();
    }
}
