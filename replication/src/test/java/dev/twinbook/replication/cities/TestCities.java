package dev.twinbook.replication.cities;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.replication.failover.Failover;
import dev.twinbook.replication.nodes.NodePreference;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Cities on real databases, each with one node that runs the real writer of the Set {@code s}. */
final class TestCities implements AutoCloseable {
    static final String SET = "s";
    static final SetSpec SYNC = new SetSpec(SET, "a", "b", false);
    static final SetSpec ASYNC = new SetSpec(SET, "a", "b", true);

    static final KnownSets KNOWN = new KnownSets() {
        @Override
        public String first() {
            return SET;
        }

        @Override
        public boolean has(String set) {
            return set.equals(SET);
        }
    };

    final class City {
        final String name;
        dev.twinbook.sandbox.DatabaseAddress server;
        Database database;
        Cities cities;
        SetWriter writer;

        City(String name, dev.twinbook.sandbox.DatabaseAddress server) {
            this.name = name;
            use(server);
        }

        /** The node must be stopped. */
        void empty() {
            database.update("drop schema ledger cascade");
            use(server);
            stateFolder = "-new";
        }

        void use(dev.twinbook.sandbox.DatabaseAddress replacement) {
            server = replacement;
            database = open(replacement);
            new PostgresLog(database).install();
        }

        void start() {
            Map<String, PostgresSettings> others = new LinkedHashMap<>();
            all.values().stream()
                    .filter(city -> city != this)
                    .forEach(city -> others.put(city.name, link(name, city.name).settings()));
            MeterRegistry meters = new SimpleMeterRegistry();
            Topology topology =
                    new Topology(name, "n", others, link(name, "witness").settings());
            cities = new Cities(topology, database, set -> spec, set -> published, meters);
            writer = new SetWriter(
                    new WriterSettings(SET, name, ZoneOffset.UTC, folder.resolve(name + stateFolder)),
                    cities.logOf(SET, new NodePreference(Optional::empty, () -> false)),
                    new PostgresLog(database),
                    meters);
        }

        void stop() {
            if (writer != null) {
                writer.close();
                cities.close();
                writer = null;
            }
        }

        SetStatus status() {
            return cities.statuses().get(0);
        }

        ReplicaState copy() {
            return new PostgresCopy(database, SET, name).state();
        }

        List<String> commands() {
            PostgresLog log = new PostgresLog(database);
            List<String> ids = new ArrayList<>();
            log.follow(
                    SET,
                    Position.START,
                    Long.MAX_VALUE,
                    batch -> log.batchReader().events(batch).stream()
                            .map(Event::command)
                            .forEach(ids::add));
            return ids;
        }
    }

    final Map<String, City> all = new LinkedHashMap<>();
    final List<String> acknowledged = new CopyOnWriteArrayList<>();
    volatile SetSpec spec;
    volatile long published;
    String stateFolder = "";

    private final Path folder;
    private final dev.twinbook.sandbox.DatabaseAddress witness = TestServers.freshDatabase();
    private final Map<String, BreakableLink> links = new HashMap<>();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private final AtomicInteger ids = new AtomicInteger();

    TestCities(Path folder, SetSpec spec) {
        this.folder = folder;
        this.spec = spec;
    }

    /** Two cities, once the home writes. */
    static TestCities started(Path folder, SetSpec spec) {
        TestCities world = new TestCities(folder, spec);
        List.of(world.add("a"), world.add("b")).forEach(City::start);
        world.awaitWriter("a", spec.async() ? "async" : "paired");
        return world;
    }

    City add(String name) {
        return add(name, TestServers.freshDatabase());
    }

    City add(String name, dev.twinbook.sandbox.DatabaseAddress server) {
        all.put(name, new City(name, server));
        return city(name);
    }

    City city(String name) {
        return all.get(name);
    }

    private Database open(dev.twinbook.sandbox.DatabaseAddress server) {
        Database database = new Database(new PostgresSettings(server.uri()), "test", 6, Duration.ofSeconds(20));
        opened.add(database);
        return database;
    }

    BreakableLink link(String from, String to) {
        dev.twinbook.sandbox.DatabaseAddress target = to.equals("witness") ? witness : city(to).server;
        return links.computeIfAbsent(from + ">" + to, key -> new BreakableLink(target));
    }

    /** Drops what is held up on a link. Nodes that are started afterwards get a new one. */
    void forgetLink(String from, String to) throws IOException {
        links.remove(from + ">" + to).close();
    }

    /** The log as a second node of a lone city sees it. */
    EventLog otherNode(String name) {
        Cities cities = new Cities(
                new Topology(name, "other", Map.of(), null),
                city(name).database,
                set -> spec,
                set -> 0,
                new SimpleMeterRegistry());
        opened.add(0, cities);
        return cities.logOf(SET, new NodePreference(Optional::empty, () -> false));
    }

    void cut(String one, String other, boolean cut) {
        link(one, other).cut = cut;
        link(other, one).cut = cut;
    }

    /** Leaves a city running, but with no way in or out. */
    void isolate(String name, boolean cut) {
        all.keySet().stream().filter(other -> !other.equals(name)).forEach(other -> cut(name, other, cut));
        link(name, "witness").cut = cut;
    }

    /** What an operator sees who can reach only these cities, and the witness. */
    Failover failover(String to, String... reachable) {
        Map<String, Database> databases = new LinkedHashMap<>();
        Stream.of(reachable).forEach(name -> databases.put(name, city(name).database));
        return new Failover(spec, to, databases, open(witness));
    }

    static ConditionFactory eventually() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .atMost(Duration.ofSeconds(60));
    }

    void awaitWriter(String city, String mode) {
        eventually().untilAsserted(() -> {
            assertThat(city(city).status())
                    .returns(new WriterNode(city, "n"), SetStatus::writer)
                    .returns(mode, SetStatus::mode);
            assertThat(city(city).writer.status().waiting()).isNull();
        });
    }

    void awaitWaiting(String city, String words) {
        eventually()
                .untilAsserted(
                        () -> assertThat(city(city).writer.status().waiting()).contains(words));
    }

    static Command command(String json) {
        try {
            return new CommandReader(KNOWN, new Currencies(Map.of()))
                    .read(CommandJson.parse(json.replace('\'', '"').getBytes(java.nio.charset.StandardCharsets.UTF_8))
                            .commands()
                            .get(0));
        } catch (Exception e) {
            throw new IllegalArgumentException(json, e);
        }
    }

    Reply send(String city, Command command) {
        Reply reply = city(city)
                .writer
                .send(Caller.system(city), List.of(command))
                .join()
                .get(0);
        if (reply.status() != Status.RETRY) {
            acknowledged.add(command.id());
        }
        return reply;
    }

    /** @return whether a new command was acknowledged at the first try */
    boolean tryWrite(String city) {
        String id = "c" + ids.incrementAndGet();
        return send(
                                city,
                                command("{'id':'%s','type':'open_account','account':'%s','currency':'USD'}"
                                        .formatted(id, id)))
                        .status()
                == Status.ACCEPTED;
    }

    void write(String city, int commands) {
        for (int i = 0; i < commands; i++) {
            eventually().until(() -> tryWrite(city));
        }
    }

    /** Every city ends with the same log, which has each acknowledged command once. */
    void awaitAllKept() {
        eventually().untilAsserted(() -> {
            assertThat(all.values().stream().map(city -> city.copy().end()).distinct())
                    .hasSize(1);
            all.values()
                    .forEach(city ->
                            assertThat(city.commands()).doesNotHaveDuplicates().containsAll(acknowledged));
        });
    }

    @Override
    public void close() throws Exception {
        all.values().forEach(City::stop);
        opened.addAll(links.values());
        for (AutoCloseable part : opened) {
            part.close();
        }
    }
}
