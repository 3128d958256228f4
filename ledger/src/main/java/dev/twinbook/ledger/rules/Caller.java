package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Origin;
import java.util.List;

/**
 * Who sends a command, and what they may do.
 *
 * @param write whether they may send the commands that need no further right
 * @param finance whether they may send the {@link FinanceRights}, as an admin does
 * @param prefixes what the names that they act on must start with; empty for any name
 * @param dryRun whether they ask only what the replies would be, so that nothing is stored
 */
public record Caller(
        Origin origin, boolean admin, boolean write, boolean finance, List<String> prefixes, boolean dryRun) {
    public Caller(Origin origin, boolean admin, List<String> prefixes) {
        this(origin, admin, true, admin, prefixes, false);
    }

    public Caller inDryRun() {
        return new Caller(origin, admin, write, finance, prefixes, true);
    }

    /** The product itself. */
    public static Caller system(String city) {
        return new Caller(new Origin("sys", city, Origin.Via.SYSTEM), true, List.of());
    }

    public boolean covers(String name) {
        return prefixes.isEmpty() || prefixes.stream().anyMatch(name::startsWith);
    }
}
