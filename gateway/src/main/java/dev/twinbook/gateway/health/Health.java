package dev.twinbook.gateway.health;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.schemas.EnumNames;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's part in its city's health platform. Every node reports, runs the policy on all reports, and stores the outcome
 * unless another was first. So there is no leader to lose; without the database, the last rulings stand.
 */
public final class Health implements AutoCloseable {
    /** A route, with the worst of its recent reports. */
    public record Status(
            String route,
            RouteState.State state,
            int percent,
            Instant since,
            @Nullable Double successRate,
            @Nullable Double latencyMillis,
            int reports,
            @Nullable String override) {}

    private static final Logger LOG = LoggerFactory.getLogger(Health.class);
    private static final Duration TICK = Duration.ofMillis(250);

    private final HealthTables tables;

    private final String node;
    private final Duration slow;
    private final ControlView view;
    private final MeterRegistry meters;
    private final Map<Route, RouteSensor> sensors = new ConcurrentHashMap<>();
    private final Map<Route, SampleWindow> windows = new HashMap<>();
    private final FailureLog failures = new FailureLog("the health platform");
    private final Loop sampling = Loop.watched("health-reports", this::sample, () -> {});
    private final Loop deciding = Loop.watched("health-policy", this::decide, () -> {});
    private volatile HealthTables.NodeReports own = new HealthTables.NodeReports(List.of(), List.of());
    private volatile List<RouteReport> reports = List.of();
    private volatile Map<Route, RouteState> rulings = Map.of();

    /** Whether this node is the only one that reports, and every route is healthy. Then it rules half as often. */
    private volatile boolean calm;

    private boolean installed;

    /** @param slow the latency from which a route counts as failing */
    public Health(String node, Duration slow, Database database, ControlView view, MeterRegistry meters) {
        this.node = node;
        this.slow = slow;
        this.view = view;
        this.meters = meters;
        tables = new HealthTables(database);
    }

    /** Every route must be watched by now, except Sets that are added later. */
    public void start() {
        sampling.start();
        deciding.start();
    }

    /** Changes nothing if it is watched already. */
    public void watch(Route route, RouteSensor sensor) {
        if (sensors.putIfAbsent(route, sensor) == null) {
            Gauge.builder("twinbook.route.percent", () -> percentOf(route))
                    .description("The share of its usual new traffic that a route gets")
                    .tag("route", route.id())
                    .register(meters);
        }
    }

    private Duration sample() {
        List<RouteReport> seen = new ArrayList<>();
        sensors.forEach((route, sensor) -> {
            SampleWindow window = windows.computeIfAbsent(route, unused -> new SampleWindow(route, node, slow));
            window.sample(sensor.read(isDoubted(route)), System.nanoTime()).ifPresent(seen::add);
        });
        own = new HealthTables.NodeReports(
                sensors.keySet().stream()
                        .sorted(Comparator.comparing(Route::id))
                        .toList(),
                seen);
        if (!calm || !seen.stream().allMatch(RouteReport::saysWell)) {
            deciding.wake();
        }
        return TICK;
    }

    private boolean isDoubted(Route route) {
        RouteState routeState = rulings.get(route);
        return (routeState != null && routeState.state() != RouteState.State.HEALTHY)
                || reports.stream().anyMatch(report -> report.route().equals(route) && !report.saysWell());
    }

    private Duration decide() {
        HealthTables.NodeReports notice = own;
        try {
            if (!installed) {
                tables.install();
                installed = true;
            } else if (!notice.routes().isEmpty()) {
                rule(notice, tables.exchange(node, notice));
            }
            failures.clear();
        } catch (RuntimeException e) {
            calm = false;
            reports = notice.reports();
            failures.report(e);
        }
        return TICK.multipliedBy(2);
    }

    private void rule(HealthTables.NodeReports notice, HealthTables.Seen seen) {
        List<HealthTables.NodeReports> notices =
                Stream.concat(Stream.of(notice), seen.notices().stream()).toList();
        reports = notices.stream().flatMap(one -> one.reports().stream()).toList();
        Set<Route> routes = notices.stream()
                .flatMap(one -> one.routes().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        HealthPolicy.Outcome outcome = HealthPolicy.decide(routes, seen.rulings(), reports, overrides(), seen.now());
        boolean ruled = !outcome.rulings().equals(seen.rulings()) && tables.rule(seen.version(), outcome);
        if (ruled) {
            outcome.decisions()
                    .forEach(decision -> LOG.warn(
                            "the route {} is now {} at {}%: {}",
                            decision.route(), EnumNames.of(decision.state()), decision.percent(), decision.reason()));
        }
        rulings = (ruled ? outcome.rulings() : seen.rulings())
                .stream().collect(Collectors.toMap(RouteState::route, routeState -> routeState));
        sensors.forEach((route, sensor) -> sensor.allow(percentOf(route)));
        calm = seen.notices().isEmpty()
                && rulings.values().stream().allMatch(ruling -> ruling.state() == RouteState.State.HEALTHY);
    }

    private List<RouteOverride> overrides() {
        return view.list(RouteOverride.PREFIX, RouteOverride.class);
    }

    public Optional<Route> find(String id) {
        return sensors.keySet().stream().filter(route -> route.id().equals(id)).findFirst();
    }

    /** Whether operators have left another route open that could take its traffic. */
    public boolean mayBlock(Route route) {
        Set<Route> blocked = overrides().stream()
                .filter(RouteOverride::blocked)
                .map(RouteOverride::route)
                .collect(Collectors.toSet());
        return sensors.keySet().stream().anyMatch(other -> route.isBackedBy(other) && !blocked.contains(other));
    }

    /**
     * Stores an operator's override for every city, and waits briefly for this city to apply it.
     *
     * @param override empty to leave the route to the policy
     */
    public void override(ControlWriter control, Caller caller, Route route, Optional<RouteOverride> override) {
        control.update(caller, RouteOverride.PREFIX + route.id(), RouteOverride.class, old -> override);
        Predicate<RouteState> follows = routeState -> override.map(
                        given -> routeState.byHand() && given.blocked() == (routeState.percent() == 0))
                .orElse(!routeState.byHand());
        Waiting.until(
                TICK.multipliedBy(8),
                () -> Optional.ofNullable(rulings.get(route)).filter(follows).isPresent());
    }

    /** This city's decisions, newest first. The call blocks. */
    public RouteDecision.Page decisions(@Nullable String route, long before, int limit) {
        return tables.decisions(route, before, limit);
    }

    /** The percentage of its usual new traffic that the city gives a route. */
    private int percentOf(Route route) {
        RouteState routeState = rulings.get(route);
        return routeState == null ? 100 : routeState.percent();
    }

    /**
     * Like {@link #percentOf}, but -1 for a Set that this node itself finds sick. As a last resort, a blocked Set that
     * answers is better than that one.
     */
    public int percentFromHere(String set) {
        Route route = new Route(Route.Kind.SET, set);
        RouteState routeState = rulings.get(route);
        boolean keptOpen = routeState != null && routeState.byHand() && routeState.percent() > 0;
        boolean sick = own.reports().stream().anyMatch(report -> report.route().equals(route) && report.saysSick());
        return sick && !keptOpen ? -1 : percentOf(route);
    }

    /** Why no decisions are made; null while they are. */
    public @Nullable String problem() {
        return failures.problem();
    }

    public List<Status> statuses() {
        Map<Route, String> words =
                overrides().stream().collect(Collectors.toMap(RouteOverride::route, RouteOverride::explain));
        return rulings.values().stream()
                .map(routeState -> status(routeState, words.get(routeState.route())))
                .sorted(Comparator.comparing(Status::route))
                .toList();
    }

    private Status status(RouteState routeState, @Nullable String override) {
        List<RouteReport> about = reports.stream()
                .filter(report -> report.route().equals(routeState.route()))
                .toList();
        // Without the database no ruling is made, and this node's own reports are all that is known.
        boolean fellSick = problem() != null
                && routeState.state() == RouteState.State.HEALTHY
                && about.stream().anyMatch(RouteReport::saysSick);
        return new Status(
                routeState.route().id(),
                fellSick ? RouteState.State.SICK : routeState.state(),
                routeState.percent(),
                routeState.since().truncatedTo(ChronoUnit.MILLIS),
                about.stream()
                        .map(RouteReport::successRate)
                        .min(Double::compare)
                        .orElse(null),
                about.stream()
                        .map(RouteReport::latencyMillis)
                        .max(Double::compare)
                        .orElse(null),
                about.size(),
                override);
    }

    @Override
    public void close() {
        sampling.close();
        deciding.close();
    }
}
