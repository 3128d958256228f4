package dev.twinbook.gateway.health;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change of a route's state, with the reports that it rests on. */
public record RouteDecision(
        Instant time, String route, RouteState.State state, int percent, String reason, List<RouteReport> evidence) {
    public record Page(
            List<RouteDecision> decisions, @Nullable Long next) {}
}
