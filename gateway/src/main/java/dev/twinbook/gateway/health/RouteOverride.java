package dev.twinbook.gateway.health;

import org.jspecify.annotations.Nullable;

/** An operator's word on a route, which holds until it is taken back. */
public record RouteOverride(
        Route route, boolean blocked, String by, @Nullable String reason) {
    static final String PREFIX = "route.";

    String explain() {
        return (blocked ? "blocked by " : "kept open by ") + by + (reason == null ? "" : ": " + reason);
    }
}
