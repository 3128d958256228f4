package dev.twinbook.app.local;

import dev.twinbook.app.Failure;
import dev.twinbook.sandbox.Folder;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.SandboxException;
import dev.twinbook.sandbox.Server;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A whole deployment on loopback, kept in one folder. Its processes are children of this one. */
public final class Sandbox implements AutoCloseable {
    private static final String CONFIG = "sandbox.yaml";
    private static final String LAYOUT = "layout";
    private static final List<Part> ALL = List.of(Part.values());

    private final Folder folder;
    private final FileChannel lock;
    private final String token;
    private final List<LocalCity> cities;
    private final ControlServer control;
    private volatile boolean closed;
    private String published = "";

    /** Takes the folder, and ends whatever an earlier owner left running there. It starts nothing yet. */
    public Sandbox(Path path, Layout.Request request) {
        Layout fresh = request.over(Layout.SMALLEST);
        this.folder = new Folder(path);
        Folder own = new Folder(folder.resolve("up"));
        this.lock = lock(own.resolve("lock"), folder.path());
        Optional<Layout> stored = own.read(LAYOUT).map(Layout::parse);
        Layout layout = stored.map(request::over).orElse(fresh);
        stored.ifPresent(layout::checkKeeps);
        own.write(LAYOUT, layout.text());

        this.token = own.secret("token");
        this.cities = IntStream.range(0, layout.cities().size())
                .mapToObj(index -> {
                    String name = layout.cities().get(index);
                    Folder city = new Folder(folder.resolve("cities").resolve(name));
                    return new LocalCity(city, name, index, layout.nodes(), configIn(folder.path()));
                })
                .toList();
        folder.write(
                CONFIG, SandboxSettings.addTo(SandboxConfig.text(folder.path(), token, layout, cities), folder.path()));
        this.control = new ControlServer(own.port("control", Ports.ANY), token, this::obey);
    }

    /** The configuration file of the sandbox in this folder. */
    public static Path configIn(Path folder) {
        return folder.resolve(CONFIG);
    }

    /** Returns once every node takes commands. */
    public void start() {
        control.start();
        start(cities, ALL);
    }

    public void obey(SandboxOrder order) {
        List<String> names = cities.stream().map(city -> city.name).toList();
        if (!names.contains(order.city())) {
            throw Failure.usage("the sandbox has no city named '" + order.city() + "'; its cities are " + names);
        }
        List<LocalCity> chosen = List.of(cities.get(names.indexOf(order.city())));
        switch (order.action()) {
            case START -> start(chosen, order.parts());
            case KILL -> {
                Together.each(servers(chosen, order.parts()), Server::kill);
                publish();
            }
        }
    }

    /** Brings {@code sandbox.json} up to date with the processes that are running. */
    public synchronized void publish() {
        String text = SandboxFile.text(token, control.url(), cities);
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
        Together.each(servers(cities, ALL), Server::kill);
    }

    /** Stops the nodes first, so that they can finish their work. */
    @Override
    public void close() {
        closed = true;
        control.close();
        Together.each(servers(cities, List.of(Part.NODES)), Server::stop);
        Together.each(servers(cities, ALL), Server::stop);
        publish();
        try {
            lock.close();
        } catch (IOException e) {
            throw new SandboxException("cannot unlock " + folder.path(), e);
        }
    }

    private void start(List<LocalCity> chosen, List<Part> parts) {
        try {
            for (boolean nodes : List.of(false, true)) {
                List<Part> stage = parts.stream()
                        .filter(part -> (part == Part.NODES) == nodes)
                        .toList();
                if (!closed) {
                    Together.each(servers(chosen, stage), Server::start);
                }
            }
        } finally {
            publish();
        }
    }

    private static List<Server> servers(List<LocalCity> cities, List<Part> parts) {
        return cities.stream().flatMap(city -> city.servers(parts).stream()).toList();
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
