package dev.twinbook.app.local;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.app.node.TimedWork;
import dev.twinbook.runtime.job.Parallel;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.SandboxException;
import dev.twinbook.sandbox.Server;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole deployment on loopback, kept in one folder. Its processes are children of this one. */
public final class Sandbox implements SandboxControls, AutoCloseable {
    static final String WITNESS = "witness";

    private static final String CONFIG = "sandbox.yaml";
    private static final String LAYOUT = "layout";

    /** In the folder from the start of a reset until its end, so that one that was cut short is finished. */
    private static final String RESETTING = "resetting";

    private final ServerFolder folder;
    private final ServerFolder own;
    private final FileChannel lock;
    private final String token;
    private final List<LocalCity> cities;
    private final @Nullable Postgres witness;
    private final SandboxNetwork network;
    private final LocalBank bank;
    private final SandboxConfig config;
    private final ControlServer control;
    private final @Nullable SandboxClock clock;

    /** Held through an advance or a reset. */
    private final Object turn = new Object();

    private volatile boolean closed;
    private StoredConfig storedConfig = StoredConfig.EMPTY;
    private String published = "";

    public Sandbox(Path path, SandboxLayout.Request request) {
        this(path, request, SandboxKind.FULL);
    }

    /** Takes the folder, and ends whatever an earlier owner left running there. It starts nothing yet. */
    public Sandbox(Path path, SandboxLayout.Request request, SandboxKind kind) {
        SandboxLayout fresh = request.over(SandboxLayout.SMALLEST);
        this.folder = new ServerFolder(path);
        this.own = new ServerFolder(folder.resolve("up"));
        this.lock = lock(own.resolve("lock"), folder.path());
        if (kind == SandboxKind.FULL
                && (!SandboxClock.storedLead(own).isZero()
                        || own.read(RESETTING).isPresent())) {
            throw Failure.usage("the clock of the sandbox in " + folder.path()
                    + " was moved, so it runs only with --light; 'twinbook sandbox reset' brings the clock back");
        }
        Optional<SandboxLayout> stored = own.read(LAYOUT).map(SandboxLayout::parse);
        SandboxLayout layout = stored.map(request::over).orElse(fresh);
        stored.ifPresent(layout::checkKeeps);
        own.write(LAYOUT, layout.text());

        this.token = own.secret("token");
        this.cities = IntStream.range(0, layout.cities().size())
                .mapToObj(index -> {
                    String name = layout.cities().get(index);
                    ServerFolder city =
                            new ServerFolder(folder.resolve("cities").resolve(name));
                    return new LocalCity(
                            city, name, index, layout.nodes(), request.nodes() != null, configIn(folder.path()), kind);
                })
                .toList();
        this.witness = cities.size() == 1 ? null : Postgres.untuned(folder.resolve(WITNESS));
        this.network = new SandboxNetwork(new ServerFolder(own.resolve("links")), layout.linkDelay());
        this.bank = LocalBank.start(folder, token, cities);
        this.config =
                new SandboxConfig(folder, token, own.secret("node-secret"), layout, cities, witness, network, bank);
        writeConfig();
        this.clock = kind == SandboxKind.LIGHT
                ? new SandboxClock(own, this::timedWork, bank.bank().books())
                : null;
        this.control = new ControlServer(own.port("control", Ports.ANY), token, this);
    }

    /** The configuration file of the sandbox in this folder. */
    public static Path configIn(Path folder) {
        return folder.resolve(CONFIG);
    }

    /** Returns once every node takes commands. */
    public void start() {
        if (clock != null) {
            CompletableFuture.runAsync(EmbeddedNode::preload);
        }
        control.start();
        network.open();
        start(only(false, everything()));
        if (!closed && own.read(RESETTING).isPresent()) {
            erase();
        }
        if (!closed) {
            agreeWithBooks();
        }
        start(only(true, everything()));
    }

    /** Each node would refuse the same settings, but only in its own log. */
    private synchronized void agreeWithBooks() {
        storedConfig = cities.stream()
                .map(LocalCity::storedConfig)
                .max(Comparator.comparing(stored -> stored.sets().size()))
                .orElseThrow();
        writeConfig();
        Failure.refuseIfAny(storedConfig.contradictions(ConfigFile.read(configIn(folder.path()))));
    }

    private void writeConfig() {
        folder.write(CONFIG, SandboxSettings.addTo(config.text(storedConfig), folder.path()));
    }

    @Override
    public void advance(Duration by) {
        synchronized (turn) {
            lightClock("advance").advance(by);
        }
    }

    @Override
    public void reset() {
        synchronized (turn) {
            lightClock("reset");
            own.write(RESETTING, "Run 'twinbook up --light' to finish it.");
            Parallel.each("sandbox", only(true, everything()), Server::kill);
            start(only(false, everything()));
            erase();
            storedConfig = StoredConfig.EMPTY;
            writeConfig();
            start(only(true, everything()));
        }
    }

    /** Does part of the first reset's work now, in the background. If this fails, that reset does it. */
    public void prepareReset() {
        cities.forEach(city -> CompletableFuture.runAsync(city::emptyBooks));
    }

    private void erase() {
        cities.forEach(LocalCity::erase);
        if (witness != null) {
            witness.recreateFrom(witness.newTemplate());
        }
        bank.bank().reset();
        lightClock("reset").reset();
        own.delete(RESETTING);
    }

    private SandboxClock lightClock(String action) {
        if (clock == null) {
            throw Failure.usage(action + " works only in a light sandbox; start one with 'twinbook up --light'");
        }
        return clock;
    }

    private List<TimedWork> timedWork() {
        return cities.stream()
                .flatMap(city -> city.nodes.stream())
                .flatMap(node -> node.timedWork().stream())
                .toList();
    }

    @Override
    public void obey(SandboxRequest order) {
        String site = known(order.site());
        String part = order.part();
        try {
            switch (order.action()) {
                case START -> start(servers(site, part));
                case STOP -> stop(servers(site, part));
                case KILL -> Parallel.each("sandbox", servers(site, part), Server::kill);
                case ADD -> start(List.of(addNode(city(site))));
                case CUT, HEAL -> {
                    if (site.equals(part) || witness == null || (order.oneWay() && site.equals(WITNESS))) {
                        throw Failure.usage("there is no such link; each leads from a city to another or the witness");
                    }
                    boolean cut = order.action() == SandboxRequest.Action.CUT;
                    network.setCut(site, part == null ? null : known(part), order.oneWay(), cut);
                }
            }
        } finally {
            publish();
        }
    }

    private synchronized LocalNode addNode(LocalCity city) {
        LocalNode node = city.addNode();
        writeConfig();
        network.open();
        return node;
    }

    /** Brings {@code sandbox.json} up to date with the processes that are running. */
    public synchronized void publish() {
        String text = SandboxFile.text(token, bank, control.url(), cities, witness);
        if (!text.equals(published)) {
            folder.write(SandboxFile.NAME, text);
            published = text;
        }
    }

    public boolean isClosed() {
        return closed;
    }

    /** Ends everything at once, for a sandbox whose data is about to be thrown away. */
    public void kill() {
        Parallel.each("sandbox", everything(), Server::kill);
    }

    @Override
    public void close() {
        closed = true;
        control.close();
        stop(everything());
        network.close();
        bank.bank().close();
        publish();
        try {
            lock.close();
        } catch (IOException e) {
            throw new SandboxException("cannot unlock " + folder.path(), e);
        }
    }

    private void start(List<Server> servers) {
        try {
            for (boolean nodes : List.of(false, true)) {
                if (!closed) {
                    Parallel.each("sandbox", only(nodes, servers), Server::start);
                }
            }
        } finally {
            publish();
        }
    }

    /** The nodes go first, so that they can finish their work. */
    private static void stop(List<Server> servers) {
        Parallel.each("sandbox", only(true, servers), Server::stop);
        Parallel.each("sandbox", servers, Server::stop);
    }

    private static List<Server> only(boolean nodes, List<Server> servers) {
        return servers.stream()
                .filter(server -> server instanceof LocalNode == nodes)
                .toList();
    }

    private List<Server> everything() {
        return sites().stream().flatMap(site -> servers(site, null).stream()).toList();
    }

    private List<Server> servers(String site, @Nullable String part) {
        if (witness == null || !site.equals(WITNESS)) {
            return city(site).serversNamed(part);
        }
        if (part != null && !part.equalsIgnoreCase("postgres")) {
            throw Failure.usage("the witness is only a postgres");
        }
        return List.of(witness);
    }

    private List<String> sites() {
        return Stream.concat(
                        cities.stream().map(city -> city.name),
                        Stream.ofNullable(witness).map(one -> WITNESS))
                .toList();
    }

    private String known(String site) {
        if (!sites().contains(site)) {
            throw Failure.usage("the sandbox has no city named '" + site + "'; it has " + sites());
        }
        return site;
    }

    private LocalCity city(String name) {
        return cities.stream()
                .filter(city -> city.name.equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.usage(name + " is not a city"));
    }

    private static FileChannel lock(Path lockFile, Path folder) {
        try {
            FileChannel file = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw Failure.usage("a sandbox is already running in " + folder + "; stop it, or use another --dir");
            }
            return file;
        } catch (IOException e) {
            throw new SandboxException("cannot lock " + lockFile, e);
        }
    }
}
