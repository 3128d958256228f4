package dev.twinbook.sandbox;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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
        return postgres().createDatabase();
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
