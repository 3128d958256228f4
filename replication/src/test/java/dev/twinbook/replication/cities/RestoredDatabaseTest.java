package dev.twinbook.replication.cities;

import static dev.twinbook.replication.cities.TestCities.SET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.failover.Failover;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.sandbox.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RestoredDatabaseTest {
    @TempDir
    Path folder;

    private final List<Postgres> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(Postgres::kill);
    }

    private Postgres start(String name) {
        Postgres server = new Postgres(folder.resolve(name));
        servers.add(server);
        server.start();
        return server;
    }

    /** Two cities, where the folder {@code old} has the home's files from before its last writes. */
    private TestCities withOldFiles() throws IOException {
        Postgres primary = start("primary");
        TestCities world = new TestCities(folder, TestCities.SYNC);
        List.of(world.add("a", primary.database()), world.add("b")).forEach(TestCities.City::start);
        world.awaitWriter("a", "paired");
        world.write("a", 5);
        world.all.values().forEach(TestCities.City::stop);
        primary.stop();
        Clone.files(folder.resolve("primary"), folder.resolve("old"));
        primary.start();
        world.all.values().forEach(TestCities.City::start);
        world.awaitWriter("a", "paired");
        world.write("a", 5);
        world.all.values().forEach(TestCities.City::stop);
        primary.stop();
        // The node's own state would give the loss away.
        world.stateFolder = "-new";
        return world;
    }

    /** The home must not go on by itself, though the witness would let it; then the backup refills it. */
    private static void refusesAndIsRefilled(TestCities world) {
        world.cut("a", "b", true);
        world.city("a").start();
        world.awaitWaiting("a", "restored, promoted or emptied");
        assertThat(world.city("a").copy().suspect()).isTrue();

        world.cut("a", "b", false);
        world.city("b").start();
        world.awaitWriter("a", "paired");
        world.write("a", 2);
        world.awaitAllKept();
    }

    @Scenario
    void aPromotedStandbyIsSuspectUntilTheOtherCityHasTakenOver() throws Exception {
        try (TestCities world = withOldFiles()) {
            servers.add(Clone.promote(folder.resolve("old")));
            world.city("a").use(world.city("a").server);
            assertThat(world.city("a").copy().suspect()).isTrue();
            refusesAndIsRefilled(world);
        }
    }

    @Scenario
    void oldFilesPutBackAreExposedByTheWitness() throws Exception {
        try (TestCities world = withOldFiles()) {
            world.city("a").use(start("old").database());
            assertThat(world.city("a").copy().suspect()).isFalse();
            refusesAndIsRefilled(world);
        }
    }

    /** The witness knows only of epochs. Pairing with this home would drop the last payment. */
    @Scenario
    void aSnapshotOfTheSameEpochIsExposedByTheOtherCity() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            TestCities.City home = world.city("a");
            TestCities.City backup = world.city("b");
            world.write("a", 5);
            world.awaitAllKept();
            PostgresCopy copy = new PostgresCopy(backup.database, SET, "a");
            TestCities.eventually().until(() -> copy.replicaStatus().mode() == CommitMode.PAIRED);
            backup.stop();
            home.stop();
            Batch last = new PostgresLog(backup.database).batchAt(SET, 5).orElseThrow();
            cutBack(backup, 4);
            assertThat(copy.stage(last)).isTrue();
            cutBack(home, 2);
            world.stateFolder = "-new";

            home.start();
            backup.start();
            world.write("a", 2);
            world.awaitAllKept();
        }
    }

    private static void cutBack(TestCities.City city, long seq) {
        city.database.update("""
                with lost as (delete from ledger.log where last_seq > ?)
                update ledger.heads set (seq, hash) = (select last_seq, hash from ledger.log where last_seq = ?)""", seq, seq);
    }

    @Scenario
    void anEmptiedHomeStartsNoNewLogAndFillsItself() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.write("a", 10);
            world.city("a").stop();
            world.city("a").empty();
            world.city("a").start();
            world.awaitWriter("a", "paired");
            world.write("a", 2);
            world.awaitAllKept();
        }
    }

    @Scenario
    void ifTheSoleCityIsSuspectTheSetStopsForAnOperator() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.write("a", 3);
            world.awaitAllKept();
            world.isolate("b", true);
            world.awaitWriter("a", "solo");
            world.write("a", 3);
            world.city("a").stop();
            world.city("a").empty();
            world.city("b").stop();
            world.forgetLink("b", "a");
            world.forgetLink("a", "b");
            world.forgetLink("b", "witness");
            world.all.values().forEach(TestCities.City::start);
            world.awaitWaiting("b", "restored, promoted or emptied, and only that city");

            Failover failover = world.failover("b", "a", "b");
            assertThat(failover.loss()).isPresent();
            assertThat(failover.acceptLoss().afterSeq()).isEqualTo(3);
            world.acknowledged.subList(3, 6).clear();
            world.awaitWriter("b", "paired");
            world.write("b", 1);
            world.awaitAllKept();
        }
    }

    /** Makes the row look as it does in a promoted database. */
    private static void promoteWithout(TestCities.City city, long lostAfter) {
        city.database.update("update ledger.heads set trusted_in = 'an earlier timeline'");
        cutBack(city, lostAfter);
    }

    @Scenario
    void inOneCityAPromotedDatabaseGoesOnUnlessKafkaOrANodeIsAhead() throws Exception {
        try (TestCities world = new TestCities(folder, new SetSpec(SET, "a", null, false))) {
            TestCities.City city = world.add("a");
            city.start();
            world.write("a", 3);
            world.published = 4;
            promoteWithout(city, 3);
            assertThat(world.tryWrite("a")).isFalse();
            world.awaitWaiting("a", "where Kafka or another city has reached 4");
            world.published = 0;
            world.write("a", 2);

            promoteWithout(city, 4);
            assertThat(world.tryWrite("a")).isFalse();
            world.awaitWaiting("a", "this node has seen events that PostgreSQL lacks");
            EventLog otherNode = world.otherNode("a");
            assertThatThrownBy(otherNode::open).hasMessageContaining("lacks events that a node has seen");

            assertThat(world.failover("a", "a").acceptLoss().afterSeq()).isEqualTo(4);
            world.write("a", 1);
            assertThat(city.copy()).returns(2L, ReplicaState::generation).returns(5L, ReplicaState::seq);
        }
    }
}
