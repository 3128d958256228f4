package dev.twinbook.saga;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.bank.Channels;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A node that writes the Sets near and far on real PostgreSQL, with sagas and the channel card. It can die at a commit. */
final class TwoSets implements CommandSender, FreshReader, KnownSets, AutoCloseable {
    private static final List<String> SETS = List.of("near", "far");

    /** Counts the moments just before and just after each commit; the node dies when it reaches zero. */
    final AtomicInteger fuse = new AtomicInteger(-1);

    volatile boolean dead;
    volatile boolean paused;
    /** Runs whenever a saga asks for a safe seq. */
    volatile Runnable atTheGate = () -> {};

    final Map<String, Long> safeSeqs = new ConcurrentHashMap<>();
    Channels channels;

    private final Database database =
            new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 6, Duration.ofSeconds(20));
    private final PostgresLog log = new PostgresLog(database);
    private final CommandReader reader = new CommandReader(this, new Currencies(Map.of()), Set.of("card"));
    private final Map<String, SetWriter> writers = new ConcurrentHashMap<>();
    private final Path folder;
    private final ChannelSpec channel;
    private int lives;
    private int ids;

    TwoSets(Path folder, ChannelSpec channel) {
        this.folder = folder;
        this.channel = channel;
        log.install();
        start();
        SETS.forEach(set -> finish(
                command("'type':'open_account','currency':'USD','allow_negative':true,'account':'a@" + set + "'")));
    }

    /** Each life starts from the log alone. */
    private void start() {
        dead = false;
        StepGates gates = new StepGates(this::safeSeq, () -> paused || dead);
        channels = new Channels(List.of(channel), gates, new SimpleMeterRegistry());
        Sagas sagas = new Sagas("city", this, channels::named, gates, new SimpleMeterRegistry());
        for (String set : SETS) {
            Lease lease = new Lease(database, set, "node", Clock.systemUTC());
            WriterSettings settings = new WriterSettings(set, "city", ZoneOffset.UTC, folder.resolve(set + ++lives));
            writers.put(
                    set,
                    new SetWriter(
                            settings,
                            () -> new Mortal(OneCitySession.open(set, log, lease)),
                            log,
                            new SimpleMeterRegistry(),
                            sagas));
        }
    }

    private long safeSeq(String set) {
        atTheGate.run();
        return safeSeqs.getOrDefault(set, Long.MAX_VALUE);
    }

    private void stop() {
        writers.values().parallelStream().forEach(SetWriter::close);
        channels.close();
    }

    void restart() {
        stop();
        start();
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .pollInSameThread()
                .ignoreExceptions()
                .atMost(Duration.ofSeconds(90))
                .until(condition);
    }

    Command command(String fields) {
        try {
            String json = ("{'id':'c" + ++ids + "'," + fields + "}").replace('\'', '"');
            return reader.read(
                    CommandJson.parse(json.getBytes(UTF_8)).commands().get(0));
        } catch (InvalidException | MalformedJsonException e) {
            throw new IllegalArgumentException(e);
        }
    }

    Command payout(long amount) {
        return command(
                "'type':'payout','account':'a','channel':'card','currency':'USD','destination':'x','amount':" + amount);
    }

    /** Sends a command as a client would, until it is durable. */
    Reply begin(Command command) {
        return sendUntil(command, reply -> reply.status() != Status.RETRY);
    }

    Reply finish(Command command) {
        return sendUntil(command, reply -> reply.status() != Status.RETRY && reply.status() != Status.PENDING);
    }

    private Reply sendUntil(Command command, Predicate<Reply> enough) {
        Reply[] last = new Reply[1];
        eventually(() -> {
            if (dead) {
                restart();
            }
            last[0] = send(Caller.system("city"), List.of(command)).join().get(0);
            return enough.test(last[0]);
        });
        return last[0];
    }

    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        return writers.get(commands.get(0).set()).send(caller, commands);
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        return writers.get(set).query(state -> Optional.ofNullable(state.get(table, key)));
    }

    List<Event> events(String set) {
        List<Event> events = new ArrayList<>();
        log.follow(
                set,
                Position.START,
                Long.MAX_VALUE,
                batch -> events.addAll(log.batchReader().events(batch)));
        return events;
    }

    List<Step> steps() {
        return everywhere(state -> state.scan(StateTable.STEPS, "", "g", 10));
    }

    long sum(String prefix) {
        return everywhere(state -> state.scan(StateTable.ACCOUNTS, prefix, prefix + "~", 100)).stream()
                .mapToLong(Account::balance)
                .sum();
    }

    private <T> List<T> everywhere(Function<StateView, List<T>> question) {
        return SETS.stream()
                .flatMap(set -> writers.get(set).query(question).join().stream())
                .toList();
    }

    void assertNothingInFlight() {
        eventually(() -> steps().isEmpty());
        assertThat(Stream.of("", "sys.in-flight.", "sys.clearing.").map(this::sum))
                .containsOnly(0L);
    }

    @Override
    public String first() {
        return SETS.get(0);
    }

    @Override
    public boolean has(String set) {
        return SETS.contains(set);
    }

    @Override
    public void close() {
        stop();
        database.close();
    }

    private final class Mortal implements EventLog.WriterSession {
        private final EventLog.WriterSession real;

        Mortal(EventLog.WriterSession real) {
            this.real = real;
        }

        @Override
        public LogHead head() {
            return real.head();
        }

        @Override
        public Instant now() {
            return real.now();
        }

        @Override
        public void confirm() {
            real.confirm();
        }

        @Override
        public void close() {
            real.close();
        }

        @Override
        public void append(Batch batch) {
            burn();
            real.append(batch);
            burn();
        }

        private void burn() {
            if (fuse.decrementAndGet() == 0) {
                dead = true;
            }
            keepAlive();
        }

        @Override
        public void keepAlive() {
            if (dead) {
                throw new UnavailableException("the node is dead");
            }
            real.keepAlive();
        }
    }
}
