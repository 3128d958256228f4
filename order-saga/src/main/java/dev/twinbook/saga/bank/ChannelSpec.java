package dev.twinbook.saga.bank;

import java.net.URI;
import java.time.Duration;
import java.util.List;

/**
 * A bank channel, as configured.
 *
 * @param lines its addresses, the preferred one first; all reach one memory of ids
 * @param timeout how long one call may take
 * @param maxInFlight the most calls at once from one node
 */
public record ChannelSpec(String name, List<URI> lines, String secret, Duration timeout, int maxInFlight) {
    @Override
    public String toString() {
        return name;
    }
}
