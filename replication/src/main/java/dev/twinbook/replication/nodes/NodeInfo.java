package dev.twinbook.replication.nodes;

import java.util.List;
import java.util.Map;

/**
 * What a node tells the others about itself.
 *
 * @param lanes by city, the host:port at which that city's nodes send it commands; empty if it takes none
 * @param warm the Sets that it writes, or could write without replaying much
 */
public record NodeInfo(String node, Map<String, String> lanes, List<String> warm) {}
