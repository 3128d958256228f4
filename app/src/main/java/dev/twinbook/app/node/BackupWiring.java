package dev.twinbook.app.node;

import dev.twinbook.admin.jobs.BackupApi;
import dev.twinbook.admin.jobs.EventsApi;
import dev.twinbook.audit.Audits;
import dev.twinbook.audit.backup.CityLogs;
import dev.twinbook.audit.backup.LogSource;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.runtime.database.Database;

/** Wires what a node gives to backups and to readers of the log, and the pause that follows a restore. */
final class BackupWiring {
    private BackupWiring() {}

    static void start(NodeContext site, LedgerWiring ledger, Audits audits) {
        Database database = site.database("backup", 4);
        LogSource logs = new CityLogs(database, audits.cuts(), site.deployment().profile());
        site.parts().adminApis.add(new BackupApi(logs, ledger.view(), ledger.control(), site.city()));
        site.parts().adminApis.add(new EventsApi(database, ledger.sets()));
        site.parts().report("outward_calls", () -> Pause.in(ledger.view()));
    }
}
