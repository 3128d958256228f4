package dev.twinbook.audit.restore;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.backup.BackupException;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One city's database while a restore fills it. A row among the leases, which never runs out, keeps nodes from starting
 * until every city has been filled.
 */
final class EmptyCity {
    private static final String JOB = "restore";
    private static final String BEGUN = "begun";
    private static final String FILLED = "filled";

    final String name;
    private final Database database;
    private final PostgresLog log;

    EmptyCity(String name, Database database) {
        this.name = name;
        this.database = database;
        log = new PostgresLog(database);
        log.install();
    }

    static Optional<String> stage(Database database) {
        return database.queryOne("select holder from ledger.leases where job = ?", row -> row.getString(1), JOB);
    }

    boolean isMarked() {
        return stage(database).isPresent();
    }

    boolean isFilled() {
        return stage(database).equals(Optional.of(FILLED));
    }

    /** What a node stores by merely starting is no data, nor is what an unfinished restore has left. */
    boolean hasData() {
        if (isMarked()) {
            return false;
        }
        if (exists("ledger.log where set_name <> 'sys'")
                || exists("ledger.heads where set_name <> 'sys' and seq > 0")) {
            return true;
        }
        return new ControlState(log, log.head(Names.CONTROL_SET).position()).wasChangedByUsers();
    }

    boolean hasRunningNodes() {
        return exists("ledger.leases where ledger.is_held(leases) and isfinite(until)");
    }

    private boolean exists(String rows) {
        return database.queryOne("select from " + rows + " limit 1", row -> true)
                .isPresent();
    }

    LogHead head(String set) {
        return log.head(set);
    }

    void markRestoring() {
        database.update(
                "insert into ledger.leases values (?, ?, 'infinity') on conflict (job) do update set holder = excluded.holder",
                JOB,
                BEGUN);
    }

    void unmark() {
        database.update("delete from ledger.leases where job = ?", JOB);
    }

    /** All in one transaction. */
    void fill(RestorePoint point, Map<String, LogHead> heads, Batch pausing, Progress progress) {
        point.logs().schemas().forEach(log::addSchema);
        database.call(connection -> {
            connection.setAutoCommit(false);
            Database.execute(connection, "lock table ledger.heads in exclusive mode");
            if (Database.execute(connection, "update ledger.leases set holder = ? where job = ?", FILLED, JOB) == 0) {
                throw BackupException.refused("another restore has filled the city " + name + " meanwhile");
            }
            Database.execute(connection, "truncate ledger.log, ledger.heads, ledger.staged");
            for (SetSpec set : point.allSets()) {
                copy(connection, point, set.name(), progress);
                LogHead head = requireNonNull(heads.get(set.name()));
                Database.execute(
                        connection,
                        "insert into ledger.heads (set_name, epoch, generation, seq, hash, alone) values (?, ?, ?, ?, ?, ?)",
                        set.name(),
                        head.epoch(),
                        head.generation(),
                        head.position().seq(),
                        head.position().hash().bytes(),
                        name.equals(set.home()) && (set.backup() == null || set.async()));
            }
            PostgresLog.insert(connection, List.of(pausing));
            connection.commit();
            return true;
        });
    }

    private void copy(Connection connection, RestorePoint point, String set, Progress progress) throws SQLException {
        Position end = point.cut().end(set);
        Position reached = Position.START;
        while (!reached.equals(end)) {
            List<Batch> page = point.logs().page(set, reached.seq()).stream()
                    .filter(batch -> batch.lastSeq() <= end.seq())
                    .toList();
            if (page.isEmpty()) {
                throw new DamagedLogException(set, reached.seq(), "the backup does not end as its manifest says");
            }
            for (Batch batch : page) {
                batch.requireFollows(reached);
                reached = batch.end();
            }
            PostgresLog.insert(connection, page);
            progress.at("restoring " + set + " in " + name, reached.seq(), end.seq());
        }
    }
}
