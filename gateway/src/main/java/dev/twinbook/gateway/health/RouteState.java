package dev.twinbook.gateway.health;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What has been decided about a route.
 *
 * @param percent of its usual new traffic that it gets
 * @param since the last change of state or percent
 * @param relapses how often it has been blocked without a long healthy time between
 * @param wellSince while it is blocked or restoring, since when every report has been good
 * @param byHand whether an operator decides
 */
record RouteState(
        Route route,
        State state,
        int percent,
        Instant since,
        int relapses,
        @Nullable Instant wellSince,
        boolean byHand) {
    public enum State {
        HEALTHY,
        /** Failing, but still used, since no other route can take its traffic or an operator keeps it open. */
        SICK,
        BLOCKED,
        RESTORING
    }

    static RouteState healthy(Route route, Instant now) {
        return new RouteState(route, State.HEALTHY, 100, now, 0, null, false);
    }

    RouteState wellSince(@Nullable Instant time) {
        return new RouteState(route, state, percent, since, relapses, time, byHand);
    }
}
