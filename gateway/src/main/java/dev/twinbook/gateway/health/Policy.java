package dev.twinbook.gateway.health;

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
final class Policy {
    record Outcome(List<Ruling> rulings, List<Decision> decisions) {}

    /** How long a blocked route must be well. It doubles with each relapse. */
    private static final Duration FIRST_PROOF = Duration.ofSeconds(2);

    private static final int MOST_DOUBLINGS = 6;
    private static final Duration RELAPSES_FORGOTTEN_AFTER = Duration.ofMinutes(5);
    private static final Duration STEP = Duration.ofSeconds(1);
    private static final List<Integer> PERCENTS = List.of(10, 25, 50, 100);

    private final Map<Route, Ruling> rulings = new LinkedHashMap<>();
    private final Map<Route, List<Report>> reports;
    private final Map<Route, ByHand> byHand;
    private final Instant now;
    private final List<Decision> decisions = new ArrayList<>();

    private Policy(List<Ruling> before, List<Report> reports, List<ByHand> byHand, Instant now) {
        this.reports = reports.stream().collect(Collectors.groupingBy(Report::route));
        this.byHand = byHand.stream().collect(Collectors.toMap(ByHand::route, word -> word));
        this.now = now;
        before.forEach(ruling -> rulings.put(ruling.route(), ruling));
    }

    /** @param routes all that exist */
    static Outcome decide(
            Collection<Route> routes, List<Ruling> before, List<Report> reports, List<ByHand> byHand, Instant now) {
        Policy policy = new Policy(before, reports, byHand, now);
        policy.rulings.keySet().retainAll(routes);
        routes.forEach(route -> policy.rulings.putIfAbsent(route, Ruling.healthy(route, now)));
        List.copyOf(policy.rulings.values()).forEach(policy::review);
        List.copyOf(policy.rulings.values()).forEach(policy::keepOneOpen);
        return new Outcome(List.copyOf(policy.rulings.values()), policy.decisions);
    }

    private void review(Ruling ruling) {
        Route route = ruling.route();
        ByHand word = byHand.get(route);
        if (word != null) {
            obey(ruling, word);
        } else if (ruling.byHand()) {
            String reason = "an operator has left it to the policy";
            change(ruling, ruling.state(), ruling.percent(), ruling.relapses(), reason);
        } else if (!most(route, Report::saysSick)) {
            heal(ruling);
        } else if (ruling.state() == Ruling.State.BLOCKED) {
            rulings.put(route, ruling.wellSince(null));
        } else if (hasStandIn(
                route, other -> other.percent() > 0 && !most(other.route(), report -> !report.saysWell()))) {
            boolean forgotten =
                    ruling.state() == Ruling.State.HEALTHY && lasted(ruling.since(), RELAPSES_FORGOTTEN_AFTER);
            change(
                    ruling,
                    Ruling.State.BLOCKED,
                    0,
                    forgotten ? 1 : ruling.relapses() + 1,
                    "most nodes find it failing or slow");
        } else if (ruling.state() == Ruling.State.SICK) {
            rulings.put(route, ruling.wellSince(null));
        } else {
            change(
                    ruling,
                    Ruling.State.SICK,
                    100,
                    ruling.relapses(),
                    "most nodes find it failing or slow, but no healthy route can stand in");
        }
    }

    private void obey(Ruling ruling, ByHand word) {
        boolean block = word.blocked() && hasStandIn(ruling.route(), other -> !isBlockedByHand(other.route()));
        Ruling.State state = block ? Ruling.State.BLOCKED : Ruling.State.HEALTHY;
        if (!ruling.byHand() || ruling.state() != state) {
            change(
                    ruling,
                    state,
                    block ? 0 : 100,
                    0,
                    word.explain() + (block == word.blocked() ? "" : ", but it is the last route"));
        }
    }

    private void heal(Ruling ruling) {
        Route route = ruling.route();
        Instant wellSince = ruling.wellSince();
        if (ruling.state() == Ruling.State.HEALTHY) {
            return;
        }
        if (!most(route, Report::saysWell)) {
            rulings.put(route, ruling.wellSince(null));
        } else if (wellSince == null) {
            rulings.put(route, ruling.wellSince(now));
        } else if (lasted(wellSince, proofFor(ruling))) {
            int percent = PERCENTS.stream()
                    .filter(step -> step > ruling.percent())
                    .findFirst()
                    .orElse(100);
            Ruling.State state = percent == 100 ? Ruling.State.HEALTHY : Ruling.State.RESTORING;
            change(
                    ruling,
                    state,
                    percent,
                    ruling.relapses(),
                    "it has been well for " + proofFor(ruling).toSeconds() + " s");
        }
    }

    private static Duration proofFor(Ruling ruling) {
        return ruling.state() == Ruling.State.RESTORING
                ? STEP
                : FIRST_PROOF.multipliedBy(1L << Math.min(MOST_DOUBLINGS, Math.max(0, ruling.relapses() - 1)));
    }

    /** A blocked route comes back at once if all others are closed. */
    private void keepOneOpen(Ruling ruling) {
        Route route = ruling.route();
        if (ruling.state() != Ruling.State.BLOCKED || ruling.byHand()) {
            return;
        }
        if (!hasStandIn(route, other -> other.percent() > 0)) {
            change(ruling, Ruling.State.SICK, 100, ruling.relapses(), "it is the last route");
        }
    }

    private boolean isBlockedByHand(Route route) {
        ByHand word = byHand.get(route);
        return word != null && word.blocked();
    }

    private boolean hasStandIn(Route route, Predicate<Ruling> fit) {
        return rulings.values().stream().anyMatch(other -> route.isBackedBy(other.route()) && fit.test(other));
    }

    private boolean most(Route route, Predicate<Report> opinion) {
        List<Report> about = reports.getOrDefault(route, List.of());
        return 2 * about.stream().filter(opinion).count() > about.size();
    }

    private boolean lasted(Instant since, Duration length) {
        // A time far ahead is from before the clock was set back.
        return Duration.between(since, now).abs().compareTo(length) >= 0;
    }

    private void change(Ruling old, Ruling.State state, int percent, int relapses, String reason) {
        Route route = old.route();
        Instant wellSince = state == Ruling.State.RESTORING ? now : null;
        rulings.put(route, new Ruling(route, state, percent, now, relapses, wellSince, byHand.containsKey(route)));
        decisions.add(new Decision(now, route.id(), state, percent, reason, reports.getOrDefault(route, List.of())));
    }
}
