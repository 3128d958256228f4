package dev.twinbook.gateway.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.runtime.watchdog.CallCounter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PolicyTest {
    private static final Route A = new Route(Route.Kind.SET, "a");
    private static final Route B = new Route(Route.Kind.SET, "b");
    private static final Route C = new Route(Route.Kind.SET, "c");
    private static final Duration TICK = Duration.ofMillis(250);

    private final List<RouteDecision> decisions = new ArrayList<>();
    private List<Route> routes = List.of(A, B);
    private List<RouteState> rulings = List.of();
    private List<RouteOverride> byHand = List.of();
    private Instant now = Instant.EPOCH;

    @Test
    void aSickRouteIsBlockedAndComesBackStepByStep() {
        run(1, A);
        assertThat(percents()).containsExactly(0, 100);
        assertThat(decisions.get(0).evidence()).containsExactly(report(A, "n1", 4));
        run(30);
        assertThat(decisions).extracting(RouteDecision::percent).containsExactly(0, 10, 25, 50, 100);
    }

    @Test
    void neitherOneNodeOfTwoNorABriefFaultBlocks() {
        decide(List.of(report(A, "n1", 4), report(A, "n2", 0)));
        decide(List.of(report(A, "n1", 2), report(A, "n2", 2)));
        assertThat(decisions).isEmpty();
    }

    @Test
    void aRouteThatKeepsRelapsingStaysOutLongerEachTime() {
        for (int round = 0; round < 60; round++) {
            run(4, A);
            run(16);
        }
        assertThat(decisions).filteredOn(decision -> decision.percent() == 0).hasSize(2);
    }

    @Test
    void aLineStandsInOnlyForItsOwnChannel() {
        Route line = new Route(Route.Kind.LINE, "one:1");
        routes = List.of(line, new Route(Route.Kind.LINE, "two:1"), A);
        run(4, line);
        assertThat(decisions).extracting(RouteDecision::state).containsExactly(RouteState.State.SICK);
    }

    @Test
    void anOperatorOverrulesTheReports() {
        byHand = List.of(new RouteOverride(A, false, "ops", null), new RouteOverride(B, true, "ops", "disk"));
        run(40, A);
        assertThat(percents()).containsExactly(100, 0);
        assertThat(decisions)
                .extracting(RouteDecision::reason)
                .containsExactly("kept open by ops", "blocked by ops: disk");
        byHand = List.of();
        run(40);
        assertThat(percents()).containsExactly(100, 100);
    }

    @Test
    void aRouteThatIsKeptOpenIsSickWhileItFails() {
        byHand = List.of(new RouteOverride(A, false, "ops", null));
        run(4);
        run(40, A);
        decide(List.of());
        assertThat(rulings.get(0).state()).isEqualTo(RouteState.State.SICK);
        run(4);
        assertThat(decisions)
                .allMatch(decision -> decision.percent() == 100)
                .extracting(RouteDecision::state)
                .containsExactly(RouteState.State.HEALTHY, RouteState.State.SICK, RouteState.State.HEALTHY);
    }

    @Test
    void whateverHappensOneRouteStaysOpen() {
        Random random = new Random(7);
        routes = List.of(A, B, C);
        for (int round = 0; round < 3_000; round++) {
            byHand = routes.stream()
                    .filter(route -> random.nextInt(3) == 0)
                    .map(route -> new RouteOverride(route, random.nextInt(4) > 0, "ops", null))
                    .toList();
            Route[] sick = routes.stream().filter(route -> random.nextBoolean()).toArray(Route[]::new);
            for (int tick = random.nextInt(20); tick >= 0; tick--) {
                run(1, sick);
                assertThat(percents()).anyMatch(percent -> percent > 0);
            }
        }
    }

    @Test
    void aHangingCallIsReportedLongBeforeItEnds() {
        SampleWindow window = new SampleWindow(A, "n1", Duration.ofSeconds(1));
        CallCounter counter = new CallCounter();
        counter.begin(1);
        List<Boolean> sick = IntStream.range(0, 7)
                .mapToObj(tick -> window.sample(counter.totals(), tick * TICK.toNanos())
                        .filter(RouteReport::saysSick)
                        .isPresent())
                .toList();
        assertThat(sick.indexOf(true)).isEqualTo(6);
    }

    @Test
    void ordersFollowTheSharesAndOnlyThoseOfTheSickSetMove() {
        List<String> sets = List.of("a", "b", "c");
        int inRestoring = 0;
        for (int i = 0; i < 3_000; i++) {
            String chosen = AnySet.choose("o" + i, sets, set -> 100);
            String without = AnySet.choose("o" + i, sets, set -> set.equals("a") ? 0 : 100);
            assertThat(without).isNotEqualTo("a").matches(set -> chosen.equals("a") || set.equals(chosen));
            inRestoring += AnySet.choose("o" + i, sets, set -> set.equals("a") ? 25 : 100)
                            .equals("a")
                    ? 1
                    : 0;
        }
        assertThat(inRestoring).isBetween(200, 300);
        assertThat(AnySet.choose("o", sets, set -> set.equals("b") ? 0 : -1)).isEqualTo("b");
    }

    private void run(int ticks, Route... sick) {
        for (int i = 0; i < ticks; i++) {
            decide(routes.stream()
                    .map(route -> report(route, "n1", List.of(sick).contains(route) ? 4 : 0))
                    .toList());
        }
    }

    private void decide(List<RouteReport> reports) {
        now = now.plus(TICK);
        HealthPolicy.Outcome outcome = HealthPolicy.decide(routes, rulings, reports, byHand, now);
        rulings = outcome.rulings();
        decisions.addAll(outcome.decisions());
    }

    private static RouteReport report(Route route, String node, int badSamples) {
        return new RouteReport(route, node, 4, badSamples, 4, 1 - badSamples / 4.0, 1);
    }

    private List<Integer> percents() {
        return rulings.stream().map(RouteState::percent).toList();
    }
}
