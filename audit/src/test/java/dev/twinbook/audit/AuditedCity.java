package dev.twinbook.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.audit.check.AuditSummary;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.PeriodLock;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.ApprovalPolicy;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.LocalWriters;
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
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/** One node with the Sets a and b on a new database, and a second city that is only a database. */
public final class AuditedCity implements AutoCloseable {
    static final int SCHEMA_ID = 7;

    private static final Caller CALLER = Caller.system("here");

    public final ServerFolder folder = ServerFolder.temporary("twinbook-audit-");
    final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    public final PostgresSettings postgres =
            new PostgresSettings(TestServers.freshDatabase().uri());
    public final Database database = new Database(postgres, "test", 16, Duration.ofSeconds(60));
    final Database there =
            new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "there", 2, Duration.ofSeconds(60));
    public final PostgresLog log = new PostgresLog(database);
    public final ControlView control = new ControlView(log);
    public final AuditSite site;
    public final Audits audits;
    public volatile ApprovalPolicy approvals = ApprovalPolicy.NONE;
    Relay relay;
    Projections projections;

    private final Deque<Runnable> running = new ArrayDeque<>();
    private final CommandReader reader;
    private final AtomicLong ids = new AtomicLong();

    public AuditedCity() {
        this(new RedisSettings(
                TestServers.redis().sentinels(),
                TestServers.redis().masterName(),
                TestServers.redis().password()));
    }

    AuditedCity(RedisSettings redis) {
        this(redis, new KafkaSettings(TestServers.kafka().clientProperties()));
    }

    public static AuditedCity withPostgresAlone() {
        return new AuditedCity(null, null);
    }

    private AuditedCity(@Nullable RedisSettings redis, @Nullable KafkaSettings kafka) {
        log.install();
        new PostgresLog(there).install();
        ReadTables.install(database);
        LocalWriters writers = new LocalWriters(set -> new SetWriter(
                new WriterSettings(
                        set,
                        "here",
                        ZoneOffset.UTC,
                        folder.resolve(set),
                        set.equals(Names.CONTROL_SET) ? Optional::empty : PeriodLock.follow(control),
                        () -> approvals),
                () -> OneCitySession.open(set, log, new Lease(database, set, "node", InstantSource.system())),
                log,
                meters));
        running.push(writers::close);
        SetDirectory sets = new SetDirectory(control);
        sets.add(
                new ControlWriter(control, writers.of(Names.CONTROL_SET)),
                CALLER,
                Stream.of("a", "b")
                        .map(set -> new SetSpec(set, "here", null, false))
                        .toList());
        reader = new CommandReader(sets, new Currencies(Map.of()));
        site = new AuditSite(
                "here",
                "node",
                database,
                log,
                Map.of("there", there),
                sets,
                writers,
                redis,
                kafka,
                () -> SCHEMA_ID,
                folder.resolve("audit"));
        audits = new Audits(site, null, () -> 0, meters);
    }

    /** The shared Kafka and Redis may hold another test's Sets. */
    AuditedCity withPipeline() {
        try (Jedis redis = TestServers.redis().connectToMaster()) {
            redis.flushAll();
        }
        deleteTopic();
        relay = new Relay(postgres, site.kafka(), site.sets(), "node", () -> SCHEMA_ID, meters);
        running.push(relay::close);
        relay.losses().listen(audits::note);
        projections = new Projections(
                postgres, site.kafka(), site.redis(), site.sets(), "node", folder.resolve("streams"), meters);
        running.push(projections::close);
        projections.losses().listen(audits::note);
        return this;
    }

    void deleteTopic() {
        try (Topics topics = new Topics(site.kafka())) {
            topics.describe(Topics.EVENTS)
                    .ifPresent(topic -> topics.call(
                            kafka -> kafka.deleteTopics(List.of(Topics.EVENTS)).all()));
        }
    }

    public static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(90))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100));
    }

    static String open(String account, String currency) {
        return "'type':'open_account','account':'%s','currency':'%s','allow_negative':true"
                .formatted(account, currency);
    }

    static String transfer(String from, String to, long amount) {
        return "'type':'transfer','from':'%s','to':'%s','amount':%d,'currency':'USD'".formatted(from, to, amount);
    }

    /** Commands of one Set, each a JSON object without its braces and id, with ' for ". None may be rejected. */
    List<Reply> send(String... bodies) {
        try {
            String json = Stream.of(bodies)
                    .map(body -> "{'id':'c" + ids.incrementAndGet() + "'," + body + "}")
                    .collect(Collectors.joining(",", "[", "]"));
            List<Command> commands = new ArrayList<>();
            for (CommandMessage message :
                    CommandJson.parse(json.replace('\'', '"').getBytes(UTF_8)).commands()) {
                commands.add(reader.read(message));
            }
            return send(commands);
        } catch (MalformedJsonException | InvalidException e) {
            throw new AssertionError(e);
        }
    }

    List<Reply> send(List<Command> commands) {
        SetWriter writer = site.writers().of(commands.get(0).set());
        List<Reply> replies = soon().until(
                        () -> writer.send(CALLER, commands).join(),
                        tried -> tried.stream().noneMatch(reply -> reply.status() == Status.RETRY));
        assertThat(replies).noneMatch(reply -> reply.status() == Status.REJECTED);
        return replies;
    }

    /** Sends money from a to b, and leaves its step open. */
    Step openStep(long amount) {
        long seq = send(transfer("alice@a", "carol@b", amount)).get(0).seq();
        List<Event> events = log.batchReader().events(log.batchAt("a", seq).orElseThrow());
        return events.get(events.size() - 1).steps().get(0);
    }

    List<Finding> audit(boolean repair) {
        List<Finding> findings = new ArrayList<>();
        audits.audit(repair, true, Progress.UNWATCHED, findings::add);
        return findings;
    }

    /** Waits for an audit that has compared the topic, SQL and both Redis servers at the head, and found nothing. */
    void awaitClean() {
        soon().untilAsserted(() -> {
            List<Finding> findings = new ArrayList<>();
            AuditSummary summary = audits.audit(false, true, Progress.UNWATCHED, findings::add);
            if (!findings.isEmpty()) {
                throw new IllegalStateException("the audit found " + Json.write(findings));
            }
            assertThat(summary.unreachable()).isEmpty();
            assertThat(summary.copies())
                    .filteredOn(copy -> copy.copy().matches("(Redis|SQL|topic).*"))
                    .hasSize(8)
                    .allMatch(copy -> copy.lag() == 0 && copy.note() == null);
        });
    }

    /** Makes the other city's logs the same as this one's. */
    void copyLogsThere() {
        there.update("truncate ledger.log, ledger.heads");
        for (String table : List.of("ledger.heads", "ledger.log")) {
            String rows = database.query("select json_agg(each)::text from " + table + " each", row -> row.getString(1))
                    .get(0);
            there.update(
                    "insert into %1$s select * from json_populate_recordset(null::%1$s, ?::json)".formatted(table),
                    rows);
        }
        there.update("update ledger.heads set trusted_in = default");
    }

    @Override
    public void close() {
        audits.close();
        for (Runnable stop : running) {
            stop.run();
        }
        database.close();
        there.close();
        folder.deleteAll();
    }
}
