package dev.twinbook.app.node;

import static java.util.Objects.requireNonNull;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.NodeConfig;
import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.api.ReadyApi;
import dev.twinbook.gateway.protection.Breakers;
import dev.twinbook.gateway.routing.SetRoutes;
import dev.twinbook.gateway.rpc.RpcClient;
import dev.twinbook.gateway.rpc.RpcCredentials;
import dev.twinbook.gateway.rpc.RpcRoutes;
import dev.twinbook.gateway.rpc.RpcServer;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.replication.cities.Cities;
import dev.twinbook.replication.cities.WriterNode;
import dev.twinbook.replication.nodes.NodeRegistry;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Wires this node's dealings with the others: who writes which Set, and the lanes between them. */
final class PeerWiring {
    private static final Duration PREPARE_EVERY = Duration.ofMillis(250);
    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(2);

    private final NodeContext site;
    private final SetDirectory sets;
    private final Cities cities;
    private final LocalWriters writers;
    private final NodeRegistry roster;
    private final RpcCredentials credentials;

    private final Map<String, Database> databases = new HashMap<>();

    /** @param newWriter makes a Set's writer on its log */
    PeerWiring(NodeContext site, SetDirectory sets, Cities cities, BiFunction<String, EventLog, SetWriter> newWriter) {
        this.site = site;
        this.sets = sets;
        this.cities = cities;
        credentials = AccessWiring.rpcCredentials(site.deployment());
        Database own = site.database("nodes", 2, LOOKUP_TIMEOUT);
        databases.put(site.city(), own);
        databases.putAll(site.otherCities("nodes", 1, LOOKUP_TIMEOUT));
        writers = new LocalWriters(set -> newWriter.apply(set, logOf(set)));
        // The lane is closed after the writers, so that their last replies get out.
        Map<String, String> lanes = listen();
        site.parts().own(writers);
        roster = site.parts().own(new NodeRegistry(own, site.self().name(), lanes));
        site.parts().report("nodes", roster::presences);
    }

    LocalWriters writers() {
        return writers;
    }

    SetRoutes startRoutes(Breakers breakers) {
        WriterNode self = new WriterNode(site.city(), site.self().name());
        RpcRoutes lanes =
                site.parts().own(new RpcRoutes(self, writers, cities::writerOf, this::clientOf, site.meters()));
        site.repeat("lanes", PREPARE_EVERY, () -> sets.all().forEach(set -> lanes.prepare(set.name())));
        breakers.add(() -> lanes.breakers(sets.all().stream().map(SetSpec::name).toList()));
        site.parts().onBothPorts(new ReadyApi(() -> !site.parts().isClosing() && canCommit(lanes)));
        return lanes;
    }

    /**
     * A Set's status names a writer only while that keeps committing its lease, so no probe is needed. One Set is enough:
     * otherwise a single waiting Set would take every node out of the load balancer.
     */
    private boolean canCommit(RpcRoutes lanes) {
        return cities.statuses().stream()
                .anyMatch(status -> !status.set().equals(Names.CONTROL_SET)
                        && status.writer() != null
                        && lanes.reaches(status.set(), status.writer()));
    }

    /** Of this city. Without its PostgreSQL, all that are configured. */
    int nodesUp() {
        int up = (int)
                roster.presences().stream().filter(NodeRegistry.Presence::up).count();
        return up > 0 ? up : site.deployment().city(site.city()).nodes().size();
    }

    private EventLog logOf(String set) {
        return cities.logOf(
                set,
                roster.preferenceFor(
                        set, () -> placeOf(set), () -> cities.writerOf(set).isPresent()));
    }

    /** Each city's Sets are numbered apart, so that those of its own spread evenly, and those that it takes over too. */
    private int placeOf(String set) {
        return sets.find(set)
                .map(spec -> sets.all().stream()
                        .filter(other -> other.home().equals(spec.home()))
                        .toList()
                        .indexOf(spec))
                .filter(place -> place >= 0)
                .orElse(0);
    }

    /** @return where each city reaches the lane; nothing for a node that is alone */
    private Map<String, String> listen() {
        if (site.deployment().nodeSecret() == null) {
            return Map.of();
        }
        NodeConfig self = site.self();
        Address wanted =
                Objects.requireNonNullElse(self.lane(), new Address(self.http().host(), 0));
        InetSocketAddress bound = wanted.resolve();
        if (bound.isUnresolved()) {
            throw Failure.usage("the host of the node's lane, " + wanted.host() + ", has no address");
        }
        Allowlist allowlist = site.deployment().access().forLane();
        int port = site.parts()
                .own(new RpcServer(bound, credentials, allowlist, writers))
                .port();
        Address direct = new Address(bound.getAddress().isAnyLocalAddress() ? ownHost() : wanted.host(), port);
        return site.deployment().cities().keySet().stream()
                .collect(Collectors.toMap(
                        city -> city,
                        city -> self.laneFrom().getOrDefault(city, direct).toString()));
    }

    private static String ownHost() {
        try {
            return InetAddress.getLocalHost().getHostAddress();
        } catch (UnknownHostException e) {
            throw Failure.usage("this machine's name has no address; give the node a lane that other nodes can reach");
        }
    }

    private RpcClient clientOf(WriterNode peer) {
        return new RpcClient(peer.node() + " of " + peer.city(), () -> addressOf(peer), credentials);
    }

    private InetSocketAddress addressOf(WriterNode peer) {
        if (site.deployment().nodeSecret() == null) {
            throw new UnavailableException("this node was started without node_secret");
        }
        return NodeRegistry.find(requireNonNull(databases.get(peer.city())), peer.node())
                .map(member -> member.lanes().get(site.city()))
                .map(Address::parse)
                .orElseThrow(() -> new UnavailableException(
                        "it was started without node_secret, or without the city " + site.city()))
                .resolve();
    }
}
