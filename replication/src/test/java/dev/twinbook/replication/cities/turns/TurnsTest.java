package dev.twinbook.replication.cities.turns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.replication.cities.protocol.CopyState;
import dev.twinbook.replication.cities.protocol.Mode;
import dev.twinbook.replication.cities.protocol.Verdict;
import dev.twinbook.replication.cities.turns.Plan.Step;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private static final SetSpec SPEC = new SetSpec("s", "home", "backup", false);

    private static Standing writtenByHome(long seq, long heardMillisAgo) {
        CopyState copy = new CopyState("1", false, false, 5, 1, new Position(seq, Hash.NONE), null, Set.of());
        return new Standing(
                copy, null, "home", Mode.PAIRED, Duration.ofMillis(heardMillisAgo), false, false, Move.NONE);
    }

    private static Situation seenFrom(String city, Standing own, Standing theirs, long millis) {
        Duration time = Duration.ofMillis(millis);
        return new Situation(
                SPEC,
                city,
                own,
                new Contact(theirs == null ? Contact.Kind.SILENT : Contact.Kind.HEARD, time),
                theirs,
                false,
                new Contact(Contact.Kind.HEARD, time),
                new Verdict(1, 5, null),
                1,
                Math.max(own.copy().seq(), theirs == null ? 0 : theirs.copy().seq()),
                time);
    }

    private static Step open(String city, Standing own, Standing theirs, long millis) {
        return Turns.toOpen(seenFrom(city, own, theirs, millis)).step();
    }

    @Test
    void afterACutTheWriterGoesSoloBeforeTheOtherCityTries() {
        assertThat(open("home", writtenByHome(9, 1100), null, 1100)).isEqualTo(Step.SOLO);
        assertThat(open("backup", writtenByHome(9, 1900), null, 1900)).isEqualTo(Step.WAIT);
        assertThat(open("backup", writtenByHome(9, 2100), null, 2100)).isEqualTo(Step.SOLO);
    }

    @Test
    void aBackupThatCannotSeeTheHomeButHearsFromItStaysPut() {
        assertThat(open("backup", writtenByHome(9, 200), null, 60_000)).isEqualTo(Step.WAIT);
    }

    @Test
    void whenNobodyWritesTheHomeGoesFirst() {
        Standing idle = writtenByHome(9, 3000);
        assertThat(open("home", idle, idle, 0)).isEqualTo(Step.PAIR);
        assertThat(open("backup", idle, idle, 500)).isEqualTo(Step.WAIT);
        assertThat(open("backup", idle, idle, 800)).isEqualTo(Step.PAIR);
    }

    @Test
    void nobodyPairsWhileThatWouldStopPaymentsForALongCopy() {
        Standing ahead = writtenByHome(1_000_000, 0);
        Standing behind = writtenByHome(10, 0);
        assertThat(open("home", behind, ahead, 5000)).isEqualTo(Step.WAIT);
        assertThat(open("home", ahead, behind, 5000)).isEqualTo(Step.SOLO);
        assertThat(Turns.toChange(seenFrom("home", ahead, behind, 5000), Mode.SOLO))
                .isEmpty();
        assertThat(Turns.toChange(seenFrom("home", ahead, ahead, 100), Mode.SOLO))
                .isEmpty();
        assertThat(Turns.toChange(seenFrom("home", ahead, ahead, 5000), Mode.SOLO))
                .contains(Plan.to(Step.PAIR));
    }
}
