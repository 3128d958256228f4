package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Origin;
import java.util.List;

/**
 * Who sends a command, and what they may do.
 *
 * @param prefixes what the names that they act on must start with; empty for any name
 * @param dryRun whether they ask only what the replies would be, so that nothing is stored
 */
public record Caller(Origin origin, boolean admin, List<String> prefixes, boolean dryRun) {
    public Caller(Origin origin, boolean admin, List<String> prefixes) {
        this(origin, admin, prefixes, false);
    }

    public Caller inDryRun() {
        return new Caller(origin, admin, prefixes, true);
    }

    /** The product itself. */
    public static Caller system(String city) {
        return new Caller(new Origin("sys", city, Origin.Via.SYSTEM), true, List.of());
    }

    public boolean covers(String name) {
        return prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith);
    }
}
