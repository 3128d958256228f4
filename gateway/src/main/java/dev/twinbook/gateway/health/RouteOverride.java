package dev.twinbook.gateway.health;

import org.jspecify.annotations.Nullable;

/** An operator's order to block or open a route. It overrules the policy until it is removed. */
public record RouteOverride(
        Route route, boolean blocked, String by, @Nullable String reason) {
    static final String PREFIX = "route.";

    String explain() {
        return (blocked ? "blocked by " : "kept open by ") + by + (reason == null ? "" : ": " + reason);
    }
}
