package dev.twinbook.app.node;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.audit.restore.Restore;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.gateway.routing.Router;
import dev.twinbook.ledger.command.KnownChannels;
import dev.twinbook.ledger.control.ApprovalRules;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.control.PeriodLock;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.SessionObserver;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.replication.cities.Cities;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.saga.Sagas;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.bank.Channels;
import dev.twinbook.saga.notify.Notifier;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The part of a node that the rest builds on: the Sets' writers, the way to them, and the control Set.
 *
 * @param books for the gateway
 */
record LedgerWiring(
        LedgerAccess books,
        LocalWriters writers,
        ControlView view,
        ControlWriter control,
        NodeUnits units,
        Channels channels,
        Cities cities,
        PeerWiring peers,
        ProtectionWiring protection,
        TimedWork timedWork,
        ApprovalRules approvals) {
    private static final int WRITER_CONNECTIONS = 32;
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration FOLLOW_CONTROL_EVERY = Duration.ofMillis(250);

    /** Returns once each Set has a writer, or has been given time to find one. */
    static LedgerWiring start(NodeContext site) {
        Database forWriters = site.database("writers", WRITER_CONNECTIONS, COMMIT_TIMEOUT);
        PostgresLog log = new PostgresLog(forWriters);
        log.install();
        Restore.requireFinished(forWriters);
        ControlView view = new ControlView(new PostgresLog(site.database("control", 2)));
        SetDirectory sets = new SetDirectory(view);
        view.refresh();
        site.repeat("control-follower", FOLLOW_CONTROL_EVERY, view::refresh);
        NodeUnits units = new NodeUnits(site.deployment().units(), view);
        PlacementWiring placements = new PlacementWiring(site, sets);
        Cities cities = placements.startCities(forWriters);

        ProtectionWiring protection = new ProtectionWiring(site, view);

        // Writers need sagas, sagas need the router, and the router needs the writers.
        CompletableFuture<Router> routing = new CompletableFuture<>();
        StepGates gates = new StepGates(cities::safeSeq, Pause.gate(view));
        Channels channels = BankWiring.startChannels(site, gates);
        protection.watch(channels.controls());
        Sagas sagas = BankWiring.startSagas(
                site, channels, (caller, commands) -> routing.join().send(caller, commands), gates);
        Notifier notifier = NotificationWiring.sender(site, view, gates, protection.switches);
        SessionObserver observer = sagas.and(notifier);
        Supplier<Optional<LocalDate>> closedThrough = PeriodLock.follow(view);
        ApprovalRules approvals = ApprovalWiring.rules(site, view);
        PeerWiring peers = new PeerWiring(
                site,
                sets,
                cities,
                (set, toWrite) -> writer(site, set, units.zone(), closedThrough, approvals, toWrite, log, observer));
        LocalWriters writers = peers.writers();
        Router router = site.parts()
                .own(new Router(
                        peers.startRoutes(protection.breakers),
                        Router.DEFAULT_TIMEOUT,
                        Router.DEFAULT_HOLD,
                        site.meters()));
        routing.complete(router);
        ControlWriter control = new ControlWriter(view, router);
        writers.of(Names.CONTROL_SET);
        view.onChange(() -> sets.all().forEach(set -> writers.of(set.name())));
        placements.store(control, cities, units);
        Failure.refuseIfAny(StoredConfig.in(view).contradictions(site.deployment()));
        placements.awaitWriters(cities, writers);
        site.parts().report("writers", writers::statuses);

        LedgerAccess books = new LedgerAccess(
                site.city(),
                router,
                sets,
                units.currencies(),
                new PostgresLog(site.database("replies", 2)),
                new KnownChannels(
                        site.deployment().channels().keySet(),
                        BankWiring.debtors(site).keySet()));
        return new LedgerWiring(
                books,
                writers,
                view,
                control,
                units,
                channels,
                cities,
                peers,
                protection,
                new TimedWork(sets, writers, sagas, notifier),
                approvals);
    }

    SetDirectory sets() {
        return books.sets();
    }

    private static SetWriter writer(
            NodeContext site,
            String set,
            ZoneId zone,
            Supplier<Optional<LocalDate>> closedThrough,
            ApprovalRules approvals,
            EventLog toWrite,
            PostgresLog log,
            SessionObserver observer) {
        Path folder = site.self().stateOf(set);
        WriterSettings settings = new WriterSettings(
                set,
                site.city(),
                zone,
                folder,
                set.equals(Names.CONTROL_SET) ? Optional::empty : closedThrough,
                approvals::policy);
        return new SetWriter(settings, toWrite, log, site.meters(), observer);
    }
}
