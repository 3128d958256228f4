package dev.twinbook.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * One server of each kind for all the tests of a JVM, started on first use and removed at exit. Each call starts its
 * server again if a test has killed it. With {@code -Dtwinbook.containers=true} they run on Testcontainers.
 */
public final class TestServers {
    private static final ServerFolder folder = ServerFolder.temporary("twinbook-test-");
    private static final Installation installation =
            Boolean.getBoolean("twinbook.containers") ? new ContainerImages() : Installation.LOCAL;
    private static final Map<Class<?>, Server> servers = new ConcurrentHashMap<>();
    private static final AtomicInteger databases = new AtomicInteger();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            servers.values().forEach(Server::kill);
            folder.deleteAll();
        }));
    }

    private TestServers() {}

    public static Postgres postgres() {
        return running(Postgres.class, path -> new Postgres(path, installation));
    }

    public static DatabaseAddress freshDatabase() {
        return freshDatabase(postgres());
    }

    static DatabaseAddress freshDatabase(Postgres server) {
        String name;
        do {
            name = "twinbook_" + databases.incrementAndGet();
        } while (!server.create(name));
        return server.named(name);
    }

    /** Copies a running local server into a folder. The copy streams from it once started, as the standby of this name. */
    public static Postgres standbyOf(Postgres primary, Path path, String name) {
        DatabaseAddress address = primary.database();
        ServerFolder copy = new ServerFolder(path);
        copy.write("password", address.password());
        Path passwords = copy.write("pgpass", "*:*:*:" + address.user() + ":" + address.password());
        Postgres standby = new Postgres(path);
        String source = "host=%s port=%s user=%s application_name=%s passfile='%s'"
                .formatted(address.host(), address.port(), address.user(), name, passwords);
        ManagedProcess basebackup = Installation.LOCAL.postgres(copy, "pg_basebackup");
        List<String> command = new ArrayList<>(Installation.LOCAL.postgresCommand(copy, "pg_basebackup"));
        command.addAll(List.of(
                "--dbname=" + source,
                "--pgdata=" + copy.resolve("data"),
                "--checkpoint=fast",
                "--write-recovery-conf"));
        basebackup.run(command);
        return standby;
    }

    public static Kafka kafka() {
        return running(Kafka.class, path -> new Kafka(path, Ports.ANY, Map.of(), installation));
    }

    public static Redis redis() {
        return running(Redis.class, path -> new Redis(path, Ports.ANY, installation));
    }

    private static <S extends Server> S running(Class<S> kind, Function<Path, S> open) {
        Server server = servers.computeIfAbsent(kind, k -> open.apply(folder.resolve(k.getSimpleName())));
        server.start();
        return kind.cast(server);
    }
}
