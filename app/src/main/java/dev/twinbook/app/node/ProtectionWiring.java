package dev.twinbook.app.node;

import dev.twinbook.admin.api.ProtectionApi;
import dev.twinbook.app.config.ProtectionConfig;
import dev.twinbook.gateway.api.CommandApi;
import dev.twinbook.gateway.api.MerchantApi;
import dev.twinbook.gateway.health.AnySet;
import dev.twinbook.gateway.health.Health;
import dev.twinbook.gateway.health.ProbingSensor;
import dev.twinbook.gateway.health.Route;
import dev.twinbook.gateway.health.RouteSensor;
import dev.twinbook.gateway.protection.Admission;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.gateway.protection.Breakers;
import dev.twinbook.gateway.protection.Overload;
import dev.twinbook.gateway.protection.RateLimits;
import dev.twinbook.gateway.protection.Switches;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.SharedBuckets;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.runtime.watchdog.Watchdog;
import dev.twinbook.runtime.watchdog.Worker;
import dev.twinbook.saga.bank.LineControl;
import io.micrometer.core.instrument.Gauge;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Wires what keeps payments going under load and beside sick parts. The features hand it their routes and breakers. */
final class ProtectionWiring {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    /** No client's command has this id, so the read finds nothing, by the same way as a payment. */
    private static final String PROBED_ID = Names.OWN + "probe";

    final Breakers breakers = new Breakers();
    final Switches switches;
    final Health health;

    private final NodeContext site;
    private final ProtectionConfig config;

    ProtectionWiring(NodeContext site, ControlView view) {
        this.site = site;
        config = site.deployment().protection();
        switches = new Switches(view);
        health = new Health(
                site.self().name(), config.slowRoute(), site.database("health", 2, TIMEOUT), view, site.meters());
    }

    void watch(List<LineControl> lines) {
        breakers.add(() -> lines.stream().map(LineControl::breaker).toList());
        lines.forEach(line -> health.watch(new Route(Route.Kind.LINE, line.name()), new RouteSensor() {
            @Override
            public CallCounter.CallTotals read(boolean doubted) {
                return line.totals(doubted);
            }

            @Override
            public void allow(int percent) {
                line.allow(percent);
            }
        }));
    }

    void watch(CacheReader cache) {
        breakers.addStatuses(() -> cache.links().stream()
                .map(link -> new Breakers.Status("redis:" + link.address(), link.breaker()))
                .toList());
        // The reader checks its servers unasked, so an idle cache is reported on too.
        CallCounter polls = new CallCounter();
        health.watch(new Route(Route.Kind.CACHE, site.city()), doubted -> {
            polls.begin(1);
            polls.end(1, cache.status().problem() == null ? 0 : 1);
            return cache.links().stream()
                    .map(link -> new CallCounter.CallTotals(
                            link.calls(), link.calls(), link.failures(), link.calls(), link.nanos()))
                    .reduce(polls.totals(), CallCounter.CallTotals::plus);
        });
    }

    /**
     * Adds the commands' API, and guards it.
     *
     * @return what guards the other calls, once they are all added
     */
    Admission start(LedgerWiring ledger, BackPressure backPressure) {
        NodeParts parts = site.parts();
        PeerWiring peers = ledger.peers();
        Overload overload = parts.own(new Overload(
                config.longestWait(),
                ledger.sets(),
                ledger.books().router()::trafficOf,
                set -> ledger.writers().of(set).status().waiting() == null,
                site.meters()));
        switches.follow(overload);
        RedisSettings redis = site.redis();
        RateLimits limits = parts.own(new RateLimits(
                config.rateLimits(), redis == null ? null : new SharedBuckets(redis), peers::nodesUp, site.meters()));
        Watchdog watchdog = parts.own(new Watchdog(config.stuckAfter(), () -> Worker.RUNNING, site.meters()));
        startHealth(ledger);
        Admission admission = new Admission(limits, overload);
        AnySet anySet = new AnySet(ledger.view(), health::percentFromHere);

        CommandApi commands = new CommandApi(ledger.books(), admission, backPressure, anySet, site.meters());
        parts.paymentApis.add(commands);
        parts.adminApis.add(
                site.deployment().access().adminPortTakesCommands()
                        ? commands
                        : CommandApi.refusing(
                                "access.http has a list, so this port takes commands only once access.admin has one too"));
        parts.onBothPorts(new MerchantApi(ledger.books(), ledger.control(), anySet));
        parts.onBothPorts(new ProtectionApi(ledger.books(), ledger.control(), health, switches, breakers));
        parts.report("overload", overload::status);
        parts.report("rate_limits", limits::statuses);
        parts.report("switches", switches::statuses);
        parts.report("breakers", breakers::statuses);
        parts.report("health", () -> Objects.requireNonNullElse(health.problem(), "ok"));
        parts.report("routes", health::statuses);
        parts.report("watchdog", watchdog::stalls);
        Gauge.builder("twinbook.breakers.open", breakers::notClosed)
                .description("Circuit breakers that are open or half open")
                .register(site.meters());
        return admission;
    }

    private void startHealth(LedgerWiring ledger) {
        ledger.view()
                .onChange(() -> ledger.sets()
                        .all()
                        .forEach(set -> health.watch(
                                new Route(Route.Kind.SET, set.name()),
                                new ProbingSensor(
                                        () -> ledger.books()
                                                .router()
                                                .read(set.name(), StateTable.IDEMPOTENCY_RECORDS, PROBED_ID),
                                        ledger.books().router().trafficOf(set.name())::totals,
                                        ProbingSensor.IDLE_PAUSE))));
        health.watch(new Route(Route.Kind.GATEWAY, site.self().name()), RouteSensor.ofPort("payments", site.meters()));
        site.otherCities("link", 1, TIMEOUT).forEach(this::watchLink);
        site.parts().own(health).start();
    }

    private void watchLink(String city, Database far) {
        ExecutorService prober = Executors.newSingleThreadExecutor(new DefaultThreadFactory("link-" + city, true));
        site.parts().<AutoCloseable>own(prober::shutdownNow);
        health.watch(
                new Route(Route.Kind.LINK, city),
                new ProbingSensor(
                        () -> CompletableFuture.supplyAsync(() -> far.query("select", row -> true), prober),
                        () -> CallCounter.CallTotals.NONE,
                        Duration.ZERO));
    }
}
