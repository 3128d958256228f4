package dev.twinbook.replication.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.replication.election.ElectionPlan.Step;
import dev.twinbook.replication.protocol.CommitMode;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.replication.protocol.WitnessRecord;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ElectionPolicyTest {
    private static final SetSpec SPEC = new SetSpec("s", "home", "backup", false);

    private static ReplicaStatus writtenByHome(long seq, long heardMillisAgo) {
        ReplicaState copy = new ReplicaState("1", false, false, 5, 1, new Position(seq, Hash.NONE), null, Set.of());
        return new ReplicaStatus(
                copy,
                null,
                "home",
                CommitMode.PAIRED,
                Duration.ofMillis(heardMillisAgo),
                false,
                false,
                OperatorMove.NONE);
    }

    private static ClusterView seenFrom(String city, ReplicaStatus own, ReplicaStatus theirs, long millis) {
        Duration time = Duration.ofMillis(millis);
        return new ClusterView(
                SPEC,
                city,
                own,
                new Reachability(theirs == null ? Reachability.Kind.SILENT : Reachability.Kind.HEARD, time),
                theirs,
                false,
                new Reachability(Reachability.Kind.HEARD, time),
                new WitnessRecord(1, 5, null),
                1,
                Math.max(own.copy().seq(), theirs == null ? 0 : theirs.copy().seq()),
                time);
    }

    private static Step open(String city, ReplicaStatus own, ReplicaStatus theirs, long millis) {
        return ElectionPolicy.toOpen(seenFrom(city, own, theirs, millis)).step();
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
        ReplicaStatus idle = writtenByHome(9, 3000);
        assertThat(open("home", idle, idle, 0)).isEqualTo(Step.PAIR);
        assertThat(open("backup", idle, idle, 500)).isEqualTo(Step.WAIT);
        assertThat(open("backup", idle, idle, 800)).isEqualTo(Step.PAIR);
    }

    @Test
    void nobodyPairsWhileThatWouldStopPaymentsForALongCopy() {
        ReplicaStatus ahead = writtenByHome(1_000_000, 0);
        ReplicaStatus behind = writtenByHome(10, 0);
        assertThat(open("home", behind, ahead, 5000)).isEqualTo(Step.WAIT);
        assertThat(open("home", ahead, behind, 5000)).isEqualTo(Step.SOLO);
        assertThat(ElectionPolicy.toChange(seenFrom("home", ahead, behind, 5000), CommitMode.SOLO))
                .isEmpty();
        assertThat(ElectionPolicy.toChange(seenFrom("home", ahead, ahead, 100), CommitMode.SOLO))
                .isEmpty();
        assertThat(ElectionPolicy.toChange(seenFrom("home", ahead, ahead, 5000), CommitMode.SOLO))
                .contains(ElectionPlan.to(Step.PAIR));
    }
}
