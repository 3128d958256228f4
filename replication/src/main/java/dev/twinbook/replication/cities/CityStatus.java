package dev.twinbook.replication.cities;

import dev.twinbook.replication.nodes.NodeRegistry;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whether a city's database and nodes run. Nodes announce themselves in that database, so without it none is listed.
 *
 * @param nodesDown those that are configured or ran lately, and do not run now
 */
record CityStatus(String city, State state, List<String> nodesUp, List<String> nodesDown) {
    enum State {
        UP,
        /** Some of its nodes are down. */
        DEGRADED,
        /** All its nodes are down. */
        DOWN,
        /** Its database does not answer. */
        UNREACHABLE
    }

    static CityStatus unreachable(String city) {
        return new CityStatus(city, State.UNREACHABLE, List.of(), List.of());
    }

    static CityStatus of(String city, Collection<String> configuredNodes, List<NodeRegistry.Presence> seen) {
        List<String> up = seen.stream()
                .filter(NodeRegistry.Presence::up)
                .map(NodeRegistry.Presence::node)
                .toList();
        List<String> down = Stream.concat(
                        configuredNodes.stream(), seen.stream().map(NodeRegistry.Presence::node))
                .filter(node -> !up.contains(node))
                .distinct()
                .sorted()
                .toList();
        return new CityStatus(city, up.isEmpty() ? State.DOWN : down.isEmpty() ? State.UP : State.DEGRADED, up, down);
    }
}
