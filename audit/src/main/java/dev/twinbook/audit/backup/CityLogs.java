package dev.twinbook.audit.backup;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The logs in one city's PostgreSQL. */
public final class CityLogs implements LogSource {
    private final Database database;
    private final PostgresLog log;
    private final Cuts cuts;
    private final BooksProfile profile;

    public CityLogs(Database database, Cuts cuts, BooksProfile profile) {
        this.database = database;
        this.log = new PostgresLog(database);
        this.cuts = cuts;
        this.profile = profile;
    }

    @Override
    public Snapshot snapshot(Progress progress) {
        Batch first = log.batchAt(Names.CONTROL_SET, 1)
                .orElseThrow(() -> new UnavailableException("this city has no copy of the control Set"));
        Cut cut = cuts.now(progress);
        Map<String, Long> generations = new TreeMap<>();
        cut.ends().keySet().forEach(set -> generations.put(set, log.head(set).generation()));
        // Read after the cut, since a schema is stored before any batch names it.
        Map<Long, String> schemas = new PostgresCopy(database, Names.CONTROL_SET, "").schemas();
        ControlView view = new ControlView(log);
        view.refresh();
        BooksProfile stored = Units.in(view).map(profile::with).orElse(profile);
        return new Snapshot(first.hash(), stored, cut, generations, schemas);
    }

    @Override
    public boolean holds(String set, Position position) {
        return log.holds(set, position);
    }

    @Override
    public void read(String set, Position after, long untilSeq, Consumer<Batch> batches) {
        log.follow(set, after, untilSeq, batches);
    }
}
