package dev.twinbook.projections;

import static dev.twinbook.projections.Copies.eventually;
import static dev.twinbook.projections.TestCity.open;
import static dev.twinbook.projections.TestCity.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.projections.relay.Relay;
import dev.twinbook.projections.stream.Projections;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Postgres;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A city whose PostgreSQL has a synchronous standby. */
@Tag("slow")
class StandbyTest {
    private static final String SET = "guarded";

    @TempDir
    Path folder;

    @Test
    void aCommitIsPublishedOnlyOnceTheStandbyHasIt() {
        try (Postgres primary = new Postgres(folder.resolve("primary"))) {
            primary.start();
            try (Postgres standby = TestServers.standbyOf(primary, folder.resolve("standby"), "second");
                    TestCity city = new TestCity(folder, bothHosts(primary, standby))) {
                standby.start();
                city.deleteTopic();
                city.addSet(SET);
                city.send(open("a"), open("b"));
                makeSynchronous(city);
                try (Relay relay = city.relay("one");
                        Projections projections = city.projections("one")) {
                    eventually(() -> assertThat(relay.status().tailing()).isTrue());
                    eventually(() -> assertThat(projections.status().stores()).hasSize(2));
                    stallAndPromote(city, primary, standby);
                    eventually(() -> assertThat(relay.status().tailing()).isTrue());
                } finally {
                    city.deleteTopic();
                }
            }
        }
    }

    private static void stallAndPromote(TestCity city, Postgres primary, Postgres standby) {
        Copies copies = new Copies(city);
        copies.awaitAll(SET);

        CompletableFuture<?> delayed = payWhileStalled(city, standby);
        standby.start();
        delayed.join();
        copies.awaitAll(SET);

        CompletableFuture<?> lost = payWhileStalled(city, standby);
        List<Event> published = copies.topic(SET);
        primary.kill();
        standby.start();
        standby.promote();
        // Kafka is not ahead of the promoted database, so a node would trust it again.
        eventually(() -> assertThat(city.events(SET)).isEqualTo(published));
        city.database.update("update ledger.heads set trusted_in = default");
        lost.join();
        copies.awaitAll(SET);

        assertThat(copies.topic(SET)).hasSize(published.size() + 1);
        assertThat(city.count("twinbook.projection.clears")).isZero();
    }

    /** Returns once the relay has taken the waiting commit from the slot, and has not published it. */
    private static CompletableFuture<?> payWhileStalled(TestCity city, Postgres standby) {
        List<Event> visible = city.events(SET);
        double sent = city.count("twinbook.relay.events");
        standby.stop();
        CompletableFuture<?> payment =
                CompletableFuture.runAsync(() -> city.send(transfer("a", "b", 1)), task -> new Thread(task).start());
        awaitRow(city, "pg_stat_activity where wait_event = 'SyncRep' and query like '%insert into ledger.log%'");
        String written = city.database
                .query("select pg_current_wal_lsn()::text", row -> row.getString(1))
                .get(0);
        awaitRow(city, "pg_replication_slots where confirmed_flush_lsn > '" + written + "'");

        assertThat(payment).isNotDone();
        assertThat(city.events(SET)).isEqualTo(visible);
        assertThat(city.count("twinbook.relay.events")).isEqualTo(sent);
        assertThat(new Copies(city).topic(SET)).isEqualTo(visible);
        return payment;
    }

    /** Leases and heartbeats do not wait for the standby here, or chance would decide which commit waits first. */
    private static void makeSynchronous(TestCity city) {
        city.database.update("""
                create function commit_locally() returns trigger language plpgsql
                as $$ begin set local synchronous_commit = local; return null; end $$""");
        for (String table : List.of("ledger.leases", "books.relay_heartbeat", "books.relay_checkpoints")) {
            city.database.update(
                    "create trigger commit_locally after insert or update on %s execute function commit_locally()"
                            .formatted(table));
        }
        city.database.update("alter system set synchronous_standby_names = 'second'");
        city.database.query("select pg_reload_conf()", row -> true);
        awaitRow(city, "pg_stat_replication where sync_state = 'sync'");
    }

    private static void awaitRow(TestCity city, String rows) {
        eventually(() -> assertThat(city.database.query("select from " + rows, row -> true))
                .isNotEmpty());
    }

    private static PostgresSettings bothHosts(Postgres primary, Postgres standby) {
        DatabaseAddress second = standby.database();
        return new PostgresSettings(
                primary.database().uri().replace("@", "@" + second.host() + ":" + second.port() + ","));
    }
}
