package dev.twinbook.replication.cities;

import static dev.twinbook.replication.cities.TestCities.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.election.OperatorMove;
import dev.twinbook.replication.failover.Failover;
import dev.twinbook.runtime.database.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SyncSetTest {
    @TempDir
    Path folder;

    @Scenario
    void theBackupTakesOverFromASilentHomeAndHandsBack() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.write("a", 20);
            world.isolate("a", true);
            assertThat(world.tryWrite("a")).isFalse();
            world.awaitWriter("b", "solo");
            assertThat(world.city("b").commands()).containsAll(world.acknowledged);
            assertThat(world.city("a").writer.query(state -> true)).failsWithin(Duration.ofSeconds(30));
            world.write("b", 20);

            world.isolate("a", false);
            world.awaitWriter("a", "paired");
            world.write("a", 5);
            world.awaitAllKept();
        }
    }

    @Scenario
    void theBackupTakesOverFromAHomeWhoseDiskIsFull() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.write("a", 5);
            Database home = world.city("a").database;
            home.update("""
                    create function refuse() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
                    create trigger full_disk before insert on ledger.log for each row execute function refuse()""");
            eventually().until(() -> !world.tryWrite("a") && world.tryWrite("b"));
            world.write("b", 5);

            home.update("drop trigger full_disk on ledger.log");
            world.awaitWriter("a", "paired");
            world.awaitAllKept();
        }
    }

    @Scenario
    void afterACutOneCityGoesOnAndTheOtherWaitsForItEvenOnceItIsGone() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.write("a", 5);
            world.link("b", "witness").cut = true;
            world.cut("a", "b", true);
            world.awaitWriter("a", "solo");
            world.link("b", "witness").cut = false;
            world.write("a", 5);
            world.city("a").stop();
            world.awaitWaiting("b", "only that city is known to have every payment");
            assertThat(world.city("b").status().waiting()).contains("failover --set s --to b --accept-loss");

            world.cut("a", "b", false);
            world.awaitWriter("b", "paired");
            world.write("b", 5);
            world.awaitAllKept();
        }
    }

    @Scenario
    void pairedCitiesNeedNoWitnessButALoneOneDoes() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.link("a", "witness").cut = true;
            world.link("b", "witness").cut = true;
            world.city("a").stop();
            world.awaitWriter("b", "paired");
            world.write("b", 5);

            world.cut("a", "b", true);
            world.awaitWaiting("b", "the witness does not answer");
            world.link("b", "witness").cut = false;
            world.awaitWriter("b", "solo");
            assertThat(world.city("b").commands()).containsAll(world.acknowledged);
        }
    }

    @Scenario
    void aMovedSetStaysWhereItWasMovedAndAThirdCityFollows() throws Exception {
        try (TestCities world = new TestCities(folder, TestCities.SYNC)) {
            List.of(world.add("a"), world.add("b"), world.add("c")).forEach(TestCities.City::start);
            world.write("a", 5);
            Failover failover = world.failover("b", "a", "b");
            assertThat(failover.loss()).isEmpty();
            failover.move();
            world.awaitWriter("b", "paired");
            world.write("b", 5);
            eventually().until(() -> {
                OperatorMove known = world.failover("a", "a").replicaStatus().move();
                return known.equals(known.arrived());
            });

            world.city("b").stop();
            world.awaitWriter("a", "paired");
            assertThat(world.city("a").status().pendingMove()).isNull();
            world.write("a", 5);
            world.city("b").start();
            world.awaitWriter("b", "paired");
            eventually()
                    .untilAsserted(() -> assertThat(world.city("c").cities.writerOf(TestCities.SET))
                            .contains(new WriterNode("b", "n")));
            assertThat(world.city("c").status().home()).isEqualTo("b");
            world.awaitAllKept();
        }
    }

    @Scenario
    void aPairedCommitIsOneRequestToTheOtherCityEvenAfterALull() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.SYNC)) {
            world.write("a", 10);
            int port = world.city("b")
                    .database
                    .queryOne(
                            "select client_port from pg_stat_activity where datname = current_database() and application_name = 'twinbook stage s'",
                            row -> row.getInt(1))
                    .orElseThrow();
            AtomicInteger requests = world.link("a", "b").requests.get(port);
            int before = requests.get();
            eventually().during(Duration.ofMillis(700)).until(() -> requests.get() == before);
            world.write("a", 10);
            assertThat(requests).hasValue(before + 10);

            world.city("b").stop();
            world.write("a", 1);
            world.awaitAllKept();
        }
    }

    @Scenario
    void aSetThatIsGivenABackupFillsItAndPairs() throws Exception {
        try (TestCities world = new TestCities(folder, new SetSpec(TestCities.SET, "a", null, false))) {
            world.add("a");
            world.add("b");
            world.city("a").start();
            world.write("a", 20);
            world.city("a").database.update("insert into ledger.schemas values (7, '\"long\"')");

            world.spec = TestCities.SYNC;
            world.awaitWriter("a", "paired");
            world.write("a", 5);
            world.awaitAllKept();
            assertThat(world.city("b").copy().schemas()).contains(7L);
            assertThat(new PostgresLog(world.city("a").database).claim(TestCities.SET, Long.MAX_VALUE))
                    .as("a node that has not heard of the backup")
                    .isEmpty();
        }
    }
}
