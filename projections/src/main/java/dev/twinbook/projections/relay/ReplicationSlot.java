package dev.twinbook.projections.relay;

import dev.twinbook.ledger.log.PostgresRequirements;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import java.time.Duration;

/**
 * The replication slot. It holds no position that matters, since the relay goes on from what Kafka has, so it is
 * dropped whenever nobody reads it and never fills the disk.
 */
public final class ReplicationSlot {
    private static final String NAME =
            "(select 'twinbook_' || oid from pg_database where datname = current_database())";
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    private final Database database;
    private long ownLastDrop;

    public ReplicationSlot(Database database) {
        this.database = database;
    }

    /** A server's databases share one space of slot names. */
    String name() {
        return database.query("select " + NAME, row -> row.getString(1)).get(0);
    }

    /** Whether it is gone, though no relay has dropped it since this one did. Another may have had the lease meanwhile. */
    boolean wasLost() {
        return !exists()
                && database.query(
                                        "select coalesce(max(slot_drops), 0) from books.relay_heartbeat",
                                        row -> row.getLong(1))
                                .get(0)
                        <= ownLastDrop;
    }

    private boolean exists() {
        return database.queryOne("select from pg_replication_slots where slot_name = " + NAME, row -> true)
                .isPresent();
    }

    /** Ends the session of a former relay that still reads it. */
    void drop() {
        database.query(
                "select pg_terminate_backend(active_pid, ?) from pg_replication_slots where active and slot_name = "
                        + NAME,
                row -> true,
                TIMEOUT.toMillis());
        // One statement, so that no pause of this node comes between the count and the drop.
        String sql = """
                with counted as (update books.relay_heartbeat set slot_drops = slot_drops + 1 returning slot_drops)
                select (select max(slot_drops) from counted),
                  (select pg_drop_replication_slot(slot_name) from pg_replication_slots where slot_name = %s)""".formatted(NAME);
        ownLastDrop = database.query(sql, row -> row.getLong(1)).get(0);
    }

    /** For a city that no longer has Kafka, where no relay would ever drop it. */
    public void dropIfUnused() {
        database.query(
                "select pg_drop_replication_slot(slot_name) from pg_replication_slots where not active and slot_name = "
                        + NAME,
                row -> true);
    }

    /** Commits would wait for its reader. Patroni's strict mode sets such names while it has no synchronous standby. */
    void requireNotTakenForStandby() {
        PostgresRequirements.standbyNamesProblem(database).ifPresent(problem -> {
            throw new UnavailableException(problem);
        });
    }

    /** Gives the slot a change to confirm, so that it lets go of other tables' WAL. */
    void beat() {
        database.update("update books.relay_heartbeat set time = now() where " + Database.DURABLY);
    }
}
