package dev.twinbook.replication.cities;

import static dev.twinbook.replication.cities.TestCities.SET;
import static dev.twinbook.replication.cities.TestCities.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.replication.failover.Failover;
import dev.twinbook.replication.failover.LostCommands;
import dev.twinbook.replication.failover.SetAside;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class AsyncSetTest {
    private static final List<String> TAIL = List.of(
            "'open_account','account':'bank','currency':'USD','allow_negative':true",
            "'open_account','account':'ann','currency':'USD','reference':'r','metadata':{'k':'½'}",
            "'open_account','account':'shop','currency':'USD'",
            "'transfer','from':'bank','to':'ann','amount':9007199254740993,'currency':'USD'",
            "'transfer','legs':[{'from':'ann','to':'shop','amount':5,'currency':'USD'},"
                    + "{'from':'shop','to':'bank','amount':2,'currency':'USD'}]",
            "'reverse','transfer':'t4'",
            "'set_limits','account':'ann','per_day':100000",
            "'hold','hold':'h1','from':'ann','to':'shop','amount':10,'currency':'USD','expires_in':'PT1H'",
            "'capture_hold','hold':'h1'",
            "'hold','hold':'h2','from':'ann','to':'shop','amount':10,'currency':'USD'",
            "'capture_hold','hold':'h2','amount':4",
            "'hold','hold':'h3','from':'ann','to':'shop','amount':10,'currency':'USD'",
            "'release_hold','hold':'h3'",
            "'create_order','order':'o1','payee':'shop','payer':'ann','amount':900,'fee':30,'currency':'USD',"
                    + "'confirm_within':'P2D'",
            "'pay_order','order':'o1'",
            "'confirm_order','order':'o1'",
            "'refund_order','order':'o1','amount':300",
            "'refund_order','order':'o1'",
            "'create_order','order':'o2','payee':'shop','amount':9,'currency':'USD','pay_within':'PT5M'",
            "'cancel_order','order':'o2'",
            "'create_order','order':'o3','payee':'shop','amount':9,'currency':'USD'",
            "'pay_order','order':'o3','payer':'ann'",
            "'put_document','document':'d','content':'½'",
            "'put_document','document':'d','content':'{}','content_type':'application/json','if_version':1",
            "'freeze_account','account':'ann'",
            "'unfreeze_account','account':'ann'");

    @TempDir
    Path folder;

    private static Command tail(int i) {
        return TestCities.command("{'id':'t" + i + "','type':" + TAIL.get(i) + "}");
    }

    @Scenario
    void anAcceptedLossSetsTheTailAsideAndResubmittingBringsItBack() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.ASYNC)) {
            TestCities.City home = world.city("a");
            world.write("a", 3);
            eventually().until(() -> home.cities.safeSeq(SET) == 3);
            world.isolate("a", true);
            for (int i = 0; i < TAIL.size(); i++) {
                assertThat(world.send("a", tail(i)).status()).as(TAIL.get(i)).isEqualTo(Status.ACCEPTED);
            }
            assertThat(home.cities.safeSeq(SET)).isLessThanOrEqualTo(3);
            eventually().until(() -> home.cities.copies().get(1).lagEvents() > 0);
            world.awaitWaiting("b", "it is async");

            Failover failover = world.failover("b", "b");
            assertThat(failover.loss())
                    .get()
                    .returns(3L, Failover.Loss::afterSeq)
                    .returns("a", Failover.Loss::city);
            failover.acceptLoss();
            world.write("b", 2);
            world.link("a", "witness").cut = false;
            world.awaitWaiting("a", "a loss was accepted");

            world.isolate("a", false);
            SetAside aside = new SetAside(home.database);
            eventually().until(() -> aside.counts().equals(List.of(new SetAside.Count(SET, TAIL.size(), 1))));
            List<Event> events = new ArrayList<>();
            aside.forEachBatch(SET, events::addAll);
            LostCommands lost = new LostCommands(TestCities.KNOWN, new Currencies(Map.of()));
            for (int i = 0; i < TAIL.size(); i++) {
                Command again =
                        TestCities.command(lost.of(events.get(i)).orElseThrow().toString());
                assertThat(again).isEqualTo(tail(i));
                assertThat(world.send("b", again))
                        .returns(Status.ACCEPTED, Reply::status)
                        .returns(false, Reply::duplicate);
            }
            world.awaitAllKept();
            assertThat(home.copy().generation()).isEqualTo(2);

            world.failover("a", "a", "b").move();
            world.awaitWriter("a", "async");
            world.write("a", 1);
            world.awaitAllKept();
        }
    }

    @Scenario
    void aPlannedMoveLosesNothingAndTheOldHomeCannotGoOn() throws Exception {
        try (TestCities world = TestCities.started(folder, TestCities.ASYNC)) {
            world.cut("a", "b", true);
            world.write("a", 20);
            world.city("a").stop();
            world.cut("a", "b", false);
            Failover failover = world.failover("b", "a", "b");
            assertThat(failover.loss()).isEmpty();
            failover.move();
            world.awaitWriter("b", "async");
            world.write("b", 2);

            world.cut("a", "b", true);
            world.city("a").start();
            world.awaitWaiting("a", "it is async");
            world.cut("a", "b", false);
            world.awaitAllKept();
            assertThat(world.city("b").copy().generation()).isEqualTo(1);
        }
    }
}
