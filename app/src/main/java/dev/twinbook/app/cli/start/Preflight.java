package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.KafkaConfig;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.app.config.RequiredTls;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Names what would keep a node from starting, before it starts. */
final class Preflight {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final int TOPIC_COPIES = 3;

    private Preflight() {}

    /**
     * Payments need only PostgreSQL, so a node that has run before starts without Kafka or Redis. On its first start,
     * their absence is more likely a wrong address.
     */
    static void check(Deployment deployment, String cityName, NodeConfig node, PrintWriter warnings) {
        DatabaseChecks databases = new DatabaseChecks(deployment);
        databases.checkForStart(cityName);
        Failure.refuseIfAny(databases.problems());
        List<String> missing = new ArrayList<>(databases.unreachable());
        boolean fatal = !missing.isEmpty() || !hasRunBefore(node);
        missing.addAll(silentServers(deployment.city(cityName), databases.isEmpty(cityName)));
        if (fatal) {
            requireNone(missing);
        }
        checkBrokers(deployment, cityName);
        missing.forEach(fault -> warnings.println("twinbook: " + fault + "; payments go on without it"));
        checkCanListen("http", node.http());
        checkCanListen("admin", node.admin());
        try {
            Files.createDirectories(node.state());
        } catch (IOException e) {
            throw Failure.usage("cannot create the node's state folder " + node.state() + ": " + e);
        }
    }

    /** Checks each database that these cities' nodes use, and sees that their Kafka and Sentinels listen. */
    static void reachAll(Deployment deployment, Collection<String> cities) {
        DatabaseChecks databases = new DatabaseChecks(deployment);
        cities.forEach(databases::checkAll);
        Failure.refuseIfAny(databases.problems());
        List<String> missing = new ArrayList<>(databases.unreachable());
        cities.forEach(city -> missing.addAll(silentServers(deployment.city(city), databases.isEmpty(city))));
        requireNone(missing);
        cities.forEach(city -> checkBrokers(deployment, city));
    }

    private static void checkBrokers(Deployment deployment, String city) {
        KafkaConfig kafka = deployment.city(city).kafka();
        Failure.refuseIfAny(RequiredTls.brokerProblem(deployment, city, () -> advertisedHosts(kafka)).stream()
                .toList());
    }

    /** Empty while Kafka does not answer, which must not keep a node from starting. */
    private static List<String> advertisedHosts(KafkaConfig kafka) {
        if (silence("Kafka", kafka.brokers(), 1).isPresent()) {
            return List.of();
        }
        try (Topics topics = new Topics(new KafkaSettings(kafka.clientProperties()))) {
            return topics.brokerHosts();
        } catch (UnavailableException e) {
            return List.of();
        }
    }

    /** @param newCity whether its topics are still to be made, each with a copy on as many brokers as are up */
    private static List<String> silentServers(CityConfig city, boolean newCity) {
        List<Address> brokers = city.kafka().brokers().stream().distinct().toList();
        return Stream.of(
                        silence("Kafka", brokers, newCity ? Math.min(brokers.size(), TOPIC_COPIES) : 1),
                        silence("Redis Sentinel", city.redis().sentinels(), 1))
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

    private static Optional<String> silence(String server, List<Address> addresses, int needed) {
        List<Address> silent = new ArrayList<>();
        int answered = 0;
        for (Address address : addresses) {
            try (Socket socket = new Socket()) {
                socket.connect(address.resolve(), (int) LIMIT.toMillis());
                if (++answered == needed) {
                    return Optional.empty();
                }
            } catch (IOException tryTheNext) {
                silent.add(address);
            }
        }
        return Optional.of("cannot reach " + server + " at " + silent
                + (answered == 0 ? "" : ", so a new city's topics would get too few copies"));
    }

    private static void checkCanListen(String key, Address address) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address.resolve());
        } catch (IOException e) {
            throw Failure.usage("cannot listen on the node's " + key + " address " + address + ": " + e.getMessage());
        }
    }
}
