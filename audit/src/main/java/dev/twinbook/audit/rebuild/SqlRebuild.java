package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.replay.Replay;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.state.StateCheckpoint;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.HistoryRows;
import dev.twinbook.projections.sql.QueryIndex;
import dev.twinbook.projections.sql.ReadTable;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.schemas.event.Event;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/**
 * Replaces one Set's rows in one transaction, so readers see the old ones until all the new are there. The projection
 * goes on meanwhile, and is held up only for the last part.
 */
final class SqlRebuild {
    private static final int BYTES_A_WRITE = 8 << 20;

    private final AuditSite site;
    private final String set;
    private final Progress progress;
    private final Connection connection;
    private HistoryRows unwritten = new HistoryRows();

    private SqlRebuild(AuditSite site, String set, Progress progress, Connection connection) {
        this.site = site;
        this.set = set;
        this.progress = progress;
        this.connection = connection;
    }

    static void run(AuditSite site, String set, Progress progress) {
        site.database().call(connection -> {
            SqlRebuild rebuild = new SqlRebuild(site, set, progress, connection);
            try (TempFolder scratch = site.scratch();
                    Replay replay = new Replay(set, site.log(), scratch.resolve("replay"), rebuild::take)) {
                connection.setAutoCommit(false);
                rebuild.fill(replay);
                connection.commit();
            }
            return true;
        });
        new QueryIndex(site.database(), set).refill(progress);
    }

    private void take(State state, Event event) {
        EntityType.keepSnapshots(state, event);
        unwritten.add(event);
    }

    private boolean hasRoom() {
        return unwritten.bytes() < BYTES_A_WRITE;
    }

    private void fill(Replay replay) throws SQLException {
        execute("set local idle_in_transaction_session_timeout = '120s'");
        long settled = Math.min(
                ReadTables.checkpoint(connection, set).orElse(Checkpoint.START).seq(),
                site.books().headSeq(set));
        for (String table : HistoryRows.TABLES) {
            execute("delete from " + table + " where set_name = ? and seq <= ?", set, settled);
        }
        writeEventsUpTo(settled, replay);

        moveTo(StateCheckpoint.EMPTY);
        for (String table : HistoryRows.TABLES) {
            // The rows that the projection has added since, which are all but this transaction's own.
            execute("delete from " + table + " where set_name = ? and xmin <> pg_current_xact_id()::xid", set);
        }
        writeEventsUpTo(site.books().headSeq(set), replay);
        writeSnapshots(ReadTables.ACCOUNTS, EntityType.ACCOUNTS, replay);
        writeSnapshots(ReadTables.ORDERS, EntityType.ORDERS, replay);
        writeSnapshots(ReadTables.HOLDS, EntityType.HOLDS, replay);
        DaySums.clear(connection, set);
        moveTo(replay.state().checkpoint());
    }

    /** It also takes the lock that keeps the projection out. */
    private void moveTo(StateCheckpoint end) throws SQLException {
        execute("""
                insert into books.positions values (?, ?, ?, ?) on conflict (set_name)
                do update set generation = excluded.generation, seq = excluded.seq, time = excluded.time""", set, end.generation(), end.position().seq(), end.time());
    }

    private void writeEventsUpTo(long seq, Replay replay) throws SQLException {
        Progress overall = (step, done, total) -> progress.at(
                "rebuilding the SQL tables of " + set, replay.position().seq(), seq);
        for (boolean more = true; more; unwritten = new HistoryRows()) {
            replay.advanceTo(seq, this::hasRoom, overall);
            unwritten.write(connection, site.database());
            more = !hasRoom();
        }
    }

    private <T> void writeSnapshots(ReadTable<T> table, EntityType<T> entityType, Replay replay) throws SQLException {
        execute(
                "delete from %s where set_name = ? or split_part(%s, '@', 2) = ?"
                        .formatted(table.name(), table.columnNames().get(0)),
                set,
                set);
        for (List<T> page : entityType.pages(replay.state())) {
            TableAccess.insert(connection, table, page);
            progress.at("rebuilding " + table.name() + " of " + set, 0, 0);
        }
    }

    private void execute(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = Database.prepare(connection, sql, parameters)) {
            statement.execute();
        }
    }
}
