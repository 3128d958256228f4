package dev.twinbook.gateway.health;

import dev.twinbook.runtime.time.ExponentialBackoff;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One round of deciding which routes to use. It is a pure function of the last rulings, the reports and the time. */
final class HealthPolicy {
    record Outcome(List<RouteState> rulings, List<RouteDecision> decisions) {}

    /** How long a blocked route must be well. It doubles with each relapse. */
    private static final ExponentialBackoff PROOF =
            new ExponentialBackoff(Duration.ofSeconds(2), Duration.ofSeconds(128));

    private static final Duration RELAPSES_FORGOTTEN_AFTER = Duration.ofMinutes(5);
    private static final Duration STEP = Duration.ofSeconds(1);
    private static final List<Integer> PERCENTS = List.of(10, 25, 50, 100);

    private final Map<Route, RouteState> rulings = new LinkedHashMap<>();
    private final Map<Route, List<RouteReport>> reports;
    private final Map<Route, RouteOverride> byHand;
    private final Instant now;
    private final List<RouteDecision> decisions = new ArrayList<>();

    private HealthPolicy(List<RouteState> before, List<RouteReport> reports, List<RouteOverride> byHand, Instant now) {
        this.reports = reports.stream().collect(Collectors.groupingBy(RouteReport::route));
        this.byHand = byHand.stream().collect(Collectors.toMap(RouteOverride::route, override -> override));
        this.now = now;
        before.forEach(routeState -> rulings.put(routeState.route(), routeState));
    }

    /** @param routes all that exist */
    static Outcome decide(
            Collection<Route> routes,
            List<RouteState> before,
            List<RouteReport> reports,
            List<RouteOverride> byHand,
            Instant now) {
        HealthPolicy policy = new HealthPolicy(before, reports, byHand, now);
        policy.rulings.keySet().retainAll(routes);
        routes.forEach(route -> policy.rulings.putIfAbsent(route, RouteState.healthy(route, now)));
        List.copyOf(policy.rulings.values()).forEach(policy::review);
        List.copyOf(policy.rulings.values()).forEach(policy::keepOneOpen);
        return new Outcome(List.copyOf(policy.rulings.values()), policy.decisions);
    }

    private void review(RouteState routeState) {
        Route route = routeState.route();
        RouteOverride override = byHand.get(route);
        if (override != null) {
            obey(routeState, override);
        } else if (routeState.byHand()) {
            String reason = "an operator has left it to the policy";
            change(routeState, routeState.state(), routeState.percent(), routeState.relapses(), reason);
        } else if (!max(route, RouteReport::saysSick)) {
            heal(routeState);
        } else if (routeState.state() == RouteState.State.BLOCKED) {
            rulings.put(route, routeState.wellSince(null));
        } else if (hasStandIn(
                route, other -> other.percent() > 0 && !max(other.route(), report -> !report.saysWell()))) {
            boolean forgotten = routeState.state() == RouteState.State.HEALTHY
                    && lasted(routeState.since(), RELAPSES_FORGOTTEN_AFTER);
            change(
                    routeState,
                    RouteState.State.BLOCKED,
                    0,
                    forgotten ? 1 : routeState.relapses() + 1,
                    "most nodes find it failing or slow");
        } else if (routeState.state() == RouteState.State.SICK) {
            rulings.put(route, routeState.wellSince(null));
        } else {
            change(
                    routeState,
                    RouteState.State.SICK,
                    100,
                    routeState.relapses(),
                    "most nodes find it failing or slow, but no healthy route can stand in");
        }
    }

    private void obey(RouteState routeState, RouteOverride override) {
        boolean block = override.blocked() && hasStandIn(routeState.route(), other -> !isBlockedByHand(other.route()));
        RouteState.State state = block ? RouteState.State.BLOCKED : healthOf(routeState);
        if (!routeState.byHand() || routeState.state() != state) {
            change(
                    routeState,
                    state,
                    block ? 0 : 100,
                    0,
                    override.explain() + (block == override.blocked() ? "" : ", but it is the last route"));
        }
    }

    /** For a route that stays open whatever its health. Once sick, it is so until most nodes find it well. */
    private RouteState.State healthOf(RouteState routeState) {
        Route route = routeState.route();
        boolean sick = max(route, RouteReport::saysSick)
                || (routeState.state() == RouteState.State.SICK && !max(route, RouteReport::saysWell));
        return sick ? RouteState.State.SICK : RouteState.State.HEALTHY;
    }

    private void heal(RouteState routeState) {
        Route route = routeState.route();
        Instant wellSince = routeState.wellSince();
        if (routeState.state() == RouteState.State.HEALTHY) {
            return;
        }
        if (!max(route, RouteReport::saysWell)) {
            rulings.put(route, routeState.wellSince(null));
        } else if (wellSince == null) {
            rulings.put(route, routeState.wellSince(now));
        } else if (lasted(wellSince, proofFor(routeState))) {
            int percent = PERCENTS.stream()
                    .filter(step -> step > routeState.percent())
                    .findFirst()
                    .orElse(100);
            RouteState.State state = percent == 100 ? RouteState.State.HEALTHY : RouteState.State.RESTORING;
            change(
                    routeState,
                    state,
                    percent,
                    routeState.relapses(),
                    "it has been well for " + proofFor(routeState).toSeconds() + " s");
        }
    }

    private static Duration proofFor(RouteState routeState) {
        return routeState.state() == RouteState.State.RESTORING ? STEP : PROOF.pauseAfter(routeState.relapses());
    }

    /** A blocked route comes back at once if all others are closed. */
    private void keepOneOpen(RouteState routeState) {
        Route route = routeState.route();
        if (routeState.state() != RouteState.State.BLOCKED || routeState.byHand()) {
            return;
        }
        if (!hasStandIn(route, other -> other.percent() > 0)) {
            change(routeState, RouteState.State.SICK, 100, routeState.relapses(), "it is the last route");
        }
    }

    private boolean isBlockedByHand(Route route) {
        RouteOverride override = byHand.get(route);
        return override != null && override.blocked();
    }

    private boolean hasStandIn(Route route, Predicate<RouteState> fit) {
        return rulings.values().stream().anyMatch(other -> route.isBackedBy(other.route()) && fit.test(other));
    }

    private boolean max(Route route, Predicate<RouteReport> opinion) {
        List<RouteReport> about = reports.getOrDefault(route, List.of());
        return 2 * about.stream().filter(opinion).count() > about.size();
    }

    private boolean lasted(Instant since, Duration length) {
        // A time far ahead is from before the clock was set back.
        return Duration.between(since, now).abs().compareTo(length) >= 0;
    }

    private void change(RouteState old, RouteState.State state, int percent, int relapses, String reason) {
        Route route = old.route();
        Instant wellSince = state == RouteState.State.RESTORING ? now : null;
        rulings.put(route, new RouteState(route, state, percent, now, relapses, wellSince, byHand.containsKey(route)));
        decisions.add(
                new RouteDecision(now, route.id(), state, percent, reason, reports.getOrDefault(route, List.of())));
    }
}
