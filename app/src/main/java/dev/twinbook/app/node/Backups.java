package dev.twinbook.app.node;

import dev.twinbook.audit.Audits;
import dev.twinbook.audit.backup.CityLogs;
import dev.twinbook.audit.backup.LogSource;
import dev.twinbook.gateway.jobs.BackupApi;
import dev.twinbook.gateway.jobs.EventsApi;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.log.Database;

/** Wires what a node gives to backups and to readers of the log, and the pause that follows a restore. */
final class Backups {
    private Backups() {}

    static void start(Site site, Ledger ledger, Audits audits) {
        Database database = site.database("backup", 4);
        LogSource logs = new CityLogs(database, audits.cuts(), site.deployment().profile());
        site.parts().adminApis.add(new BackupApi(logs, ledger.view(), ledger.control(), site.city()));
        site.parts().adminApis.add(new EventsApi(database, ledger.sets()));
        site.parts().report("outward_calls", () -> Pause.in(ledger.view()));
    }
}
