package dev.twinbook.app.node;

import dev.twinbook.app.config.SetConfig;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.gateway.routing.Router;
import dev.twinbook.gateway.routing.SetRoutes;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.ControlFollower;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.log.Lease;
import dev.twinbook.ledger.log.OneCityLog;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/**
 * The part of a node that the rest builds on: the Sets' writers, the way to them, and the control Set.
 *
 * @param books for the gateway
 */
record Ledger(Books books, LocalWriters writers, ControlView view, ControlWriter control) {
    private static final int WRITER_CONNECTIONS = 32;
    private static final Duration COMMIT_PATIENCE = Duration.ofSeconds(10);

    /** Returns once each Set's writer has had its first try. */
    static Ledger start(Site site) {
        Database forWriters = site.database("writers", WRITER_CONNECTIONS, COMMIT_PATIENCE);
        PostgresLog log = new PostgresLog(forWriters);
        log.install();
        LocalWriters writers = site.parts().own(new LocalWriters(set -> writer(site, set, log, forWriters)));
        Router router = site.parts().own(new Router(SetRoutes.local(writers), Router.USUAL_PATIENCE));

        ControlView view = new ControlView(new PostgresLog(site.database("control", 2)));
        ControlWriter control = new ControlWriter(view, router);
        SetDirectory sets = new SetDirectory(view);
        writers.of(Names.CONTROL_SET);
        sets.add(
                control,
                site.system(),
                site.deployment().sets().stream().map(Ledger::spec).toList());
        view.onChange(() -> sets.all().forEach(set -> writers.of(set.name())));
        site.parts().own(new ControlFollower(view));
        sets.all()
                .forEach(set -> writers.of(set.name())
                        .query(state -> true)
                        .exceptionally(waiting -> false)
                        .join());
        site.parts().report("sets", writers::statuses);

        Currencies currencies = new Currencies(site.deployment().assets());
        Books books = new Books(site.city(), router, sets, currencies, new PostgresLog(site.database("replies", 2)));
        return new Ledger(books, writers, view, control);
    }

    SetDirectory sets() {
        return books.sets();
    }

    private static SetWriter writer(Site site, String set, PostgresLog log, Database database) {
        Path folder = site.self().state().resolve("sets").resolve(set);
        Lease lease = new Lease(database, "the Set " + set, site.self().name(), Clock.systemUTC());
        return new SetWriter(
                new WriterSettings(set, site.city(), site.deployment().zone(), folder),
                new OneCityLog(set, log, lease),
                log,
                site.meters());
    }

    private static SetSpec spec(SetConfig set) {
        return new SetSpec(set.name(), set.home(), set.backup(), false);
    }
}
