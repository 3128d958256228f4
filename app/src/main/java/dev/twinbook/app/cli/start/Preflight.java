package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.config.TlsConfig;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Names what would keep a node from starting, before it starts. */
final class Preflight {
    private Preflight() {}

    /**
     * Payments need only PostgreSQL, so a node that has run before starts without Kafka or Redis. On its first start,
     * their absence is more likely a wrong address.
     */
    static void check(Deployment deployment, String cityName, NodeConfig node, PrintWriter warnings) {
        ServerFaults faults = new ServerFaults();
        DatabaseChecks databases = new DatabaseChecks(deployment, faults);
        databases.checkForStart(cityName);
        Failure.refuseIfAny(faults.problems);
        boolean fatal = !faults.unreachable.isEmpty() || !hasRunBefore(node);
        new KafkaChecks(deployment, faults).checkForStart(cityName, databases.isEmpty(cityName));
        new RedisChecks(deployment, faults).checkForStart(cityName);
        if (fatal) {
            faults.requireNone();
        }
        Failure.refuseIfAny(faults.problems);
        faults.unreachable.forEach(fault -> warnings.println("twinbook: " + fault + "; payments go on without it"));
        faults.warnings.forEach(warning -> warnings.println("twinbook: " + warning));
        checkCanListen("http", node.http());
        checkCanListen("admin", node.admin());
        try {
            Files.createDirectories(node.state());
        } catch (IOException e) {
            throw Failure.usage("cannot create the node's state folder " + node.state() + ": " + e);
        }
    }

    /**
     * Checks each server that these cities' nodes use.
     *
     * @return the warnings
     */
    static List<String> reachAll(Deployment deployment, Collection<String> cities) {
        ServerFaults faults = new ServerFaults();
        DatabaseChecks databases = new DatabaseChecks(deployment, faults);
        for (String city : cities) {
            databases.checkAll(city);
            new KafkaChecks(deployment, faults).checkAll(city, databases.isEmpty(city));
            new RedisChecks(deployment, faults).checkAll(city);
        }
        faults.requireNone();
        return List.copyOf(faults.warnings);
    }

    /** Reads the certificates and keys now, and lets no token travel in the clear unasked. */
    static void checkTls(Deployment deployment, CityConfig city, NodeConfig node) {
        Stream.of(
                        deployment.tls(),
                        city.postgres().tls(),
                        city.kafka() == null ? null : city.kafka().tls(),
                        city.redis() == null ? null : city.redis().tls())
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

    private static void checkCanListen(String key, Address address) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address.resolve());
        } catch (IOException e) {
            throw Failure.usage("cannot listen on the node's " + key + " address " + address + ": " + e.getMessage());
        }
    }
}
