package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.PostgresConfig;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.postgres.PersistentConnection;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every database of a deployment, for a command that must work while some of them are gone. */
final class AllCities implements AutoCloseable {
    final Map<String, Database> databases = new LinkedHashMap<>();
    final @Nullable Database witness;

    AllCities(Deployment deployment) {
        deployment.cities().forEach((name, city) -> databases.put(name, open(city.postgres())));
        witness = deployment.witness() == null ? null : open(deployment.witness());
    }

    private static Database open(PostgresConfig postgres) {
        return new Database(postgres.settings(), new PersistentConnection(postgres.settings(), "operator"));
    }

    SetDirectory sets() {
        return new SetDirectory(control());
    }

    /** The control Set, from the first city that answers and has its list of Sets. */
    ControlView control() {
        String problem = "no city has been started yet";
        for (Database database : databases.values()) {
            try {
                ControlView view = new ControlView(new PostgresLog(database));
                view.refresh();
                if (!new SetDirectory(view).all().isEmpty()) {
                    return view;
                }
            } catch (UnavailableException e) {
                problem = e.getMessage();
            }
        }
        throw Failure.unreachable("cannot read the list of Sets: " + problem);
    }

    static SetSpec find(SetDirectory sets, String set) {
        return sets.find(set)
                .orElseThrow(() -> Failure.usage("no Set is named '" + set + "'; the Sets are "
                        + sets.all().stream().map(SetSpec::name).toList()));
    }

    @Override
    public void close() {
        databases.values().forEach(Database::close);
        if (witness != null) {
            witness.close();
        }
    }
}
