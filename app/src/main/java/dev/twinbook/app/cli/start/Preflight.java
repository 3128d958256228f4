package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.ledger.log.PostgresSettings;
import dev.twinbook.replication.cities.Topology;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** Names what would keep a node from starting, before it starts. */
final class Preflight {
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private Preflight() {}

    /**
     * Payments need only PostgreSQL, so a node that has run before starts without Kafka or Redis. On its first start,
     * their absence is more likely a wrong address.
     */
    static void check(CityConfig city, NodeConfig node, PrintWriter warnings) {
        List<String> missing = new ArrayList<>();
        postgresFault(city.postgres().settings()).ifPresent(missing::add);
        boolean fatal = !missing.isEmpty() || !hasRunBefore(node);
        missing.addAll(silentServers(city));
        if (fatal) {
            requireNone(missing);
        }
        missing.forEach(fault -> warnings.println("twinbook: " + fault + "; payments go on without it"));
        checkCanListen("http", node.http());
        checkCanListen("admin", node.admin());
        try {
            Files.createDirectories(node.state());
        } catch (IOException e) {
            throw Failure.usage("cannot create the node's state folder " + node.state() + ": " + e);
        }
    }

    /** Logs in to each database that these cities' nodes use, and sees that their Kafka and Sentinels listen. */
    static void reachAll(Deployment deployment, Collection<String> cities) {
        Set<PostgresSettings> databases = new LinkedHashSet<>();
        List<String> missing = new ArrayList<>();
        for (String name : cities) {
            CityConfig city = deployment.city(name);
            Topology far = deployment.topology(name, city.nodes().get(0).name());
            databases.add(city.postgres().settings());
            databases.addAll(far.others().values());
            Optional.ofNullable(far.witness()).ifPresent(databases::add);
            missing.addAll(silentServers(city));
        }
        databases.forEach(database -> postgresFault(database).ifPresent(missing::add));
        requireNone(missing);
    }

    private static List<String> silentServers(CityConfig city) {
        return Stream.of(
                        silence("Kafka", city.kafka().brokers()),
                        silence("Redis Sentinel", city.redis().sentinels()))
                .flatMap(Optional::stream)
                .toList();
    }

    private static void requireNone(List<String> missing) {
        if (!missing.isEmpty()) {
            throw Failure.unreachable(String.join("\ntwinbook: ", missing));
        }
    }

    /** Reads the certificates and keys now, and lets no token travel in the clear unasked. */
    static void checkTls(Deployment deployment, CityConfig city, NodeConfig node) {
        Stream.of(
                        deployment.tls(),
                        city.postgres().tls(),
                        city.kafka().tls(),
                        city.redis().tls())
                .filter(Objects::nonNull)
                .forEach(TlsConfig::sockets);
        if (deployment.tls() == null && !deployment.access().withoutTls()) {
            Stream.of(node.http(), node.admin(), node.lane())
                    .filter(Objects::nonNull)
                    .forEach(Preflight::requireLoopback);
        }
    }

    private static void requireLoopback(Address address) {
        InetAddress host = address.resolve().getAddress();
        if (host != null && !host.isLoopbackAddress()) {
            throw Failure.usage("listening on " + address + ", beyond loopback, needs tls in the configuration;"
                    + " if the network or a proxy protects the tokens, set access.without_tls: true");
        }
    }

    private static boolean hasRunBefore(NodeConfig node) {
        String[] files = node.state().toFile().list();
        return files != null && files.length > 0;
    }

    private static Optional<String> postgresFault(PostgresSettings postgres) {
        Properties login = postgres.credentials();
        login.put("loginTimeout", Long.toString(LIMIT.toSeconds()));
        try {
            DriverManager.getConnection(postgres.jdbcUrl(), login).close();
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of("cannot reach " + postgres + ": " + e.getMessage());
        }
    }

    private static Optional<String> silence(String server, List<Address> addresses) {
        for (Address address : addresses) {
            try (Socket socket = new Socket()) {
                socket.connect(address.resolve(), (int) LIMIT.toMillis());
                return Optional.empty();
            } catch (IOException tryTheNext) {
                // One that answers is enough.
            }
        }
        return Optional.of("cannot reach " + server + " at " + addresses);
    }

    private static void checkCanListen(String key, Address address) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address.resolve());
        } catch (IOException e) {
            throw Failure.usage("cannot listen on the node's " + key + " address " + address + ": " + e.getMessage());
        }
    }
}
