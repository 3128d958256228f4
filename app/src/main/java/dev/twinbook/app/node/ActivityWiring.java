package dev.twinbook.app.node;

import dev.twinbook.admin.api.RecordedCalls;
import dev.twinbook.gateway.api.ActivityApi;
import dev.twinbook.gateway.api.TableWait;
import dev.twinbook.ledger.control.ActRecorder;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.runtime.database.Database;
import java.time.Duration;

/** Wires the list of who did what. It comes after the calls that it records. */
final class ActivityWiring {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private ActivityWiring() {}

    static void start(NodeContext site, LedgerWiring ledger) {
        Database database = site.queryDatabase("activity", 3);
        ActRecorder recorder = new ActRecorder(database);
        Runnable forward = () -> recorder.forward(ledger.control(), site.system());
        site.repeat("act-forwarder", PAUSE, forward);
        QueryIndex controlIndex = new QueryIndex(database, Names.CONTROL_SET);
        site.repeat("act-index", PAUSE, () -> controlIndex.catchUpWithLog(PAUSE));
        TableWait tables = new TableWait(TableWait.DEFAULT_TIMEOUT);
        site.parts()
                .onBothPorts(new ActivityApi(
                        ledger.books(), database, tables, site.deployment().zone(), controlIndex, forward));
        site.parts()
                .onBothPorts(new RecordedCalls(
                        recorder, site.city() + "/" + site.self().name()));
    }
}
