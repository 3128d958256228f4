package dev.twinbook.replication.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.election.ReplicaStatus;
import dev.twinbook.replication.protocol.ReplicaState;
import dev.twinbook.replication.protocol.Witness;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each statement against the rule that it stands for. */
@Tag("slow")
class PostgresCopyTest {
    private static final Database DATABASE =
            new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 2, Duration.ofSeconds(20));

    private final String set = UUID.randomUUID().toString();
    private final PostgresCopy copy = new PostgresCopy(DATABASE, set, "a");
    private final Batch first = batch(5, Position.START, 1);
    private final Batch rival = batch(5, Position.START, 2);

    @BeforeAll
    static void install() {
        new PostgresLog(DATABASE).install();
    }

    @AfterAll
    static void close() {
        DATABASE.close();
    }

    @BeforeEach
    void claim() {
        assertThat(copy.claim(5)).as("a missing copy").isEmpty();
        copy.readmit(copy.state(), 0);
        assertThat(copy.claim(5)).isPresent();
    }

    private Batch batch(long epoch, Position after, int content) {
        return Batch.seal(set, 1, epoch, Instant.ofEpochMilli(1234), after, List.of(new byte[] {(byte) content}));
    }

    private List<Hash> log() {
        return new PostgresLog(DATABASE)
                .page(set, 0).stream()
                        .peek(Batch::requireIntact)
                        .map(Batch::hash)
                        .toList();
    }

    @Test
    void signsFromBeforeTheClockWasSetBackAreOld() {
        DATABASE.update("""
                update ledger.heads set heard_at = now() + interval '1 h', ready_at = now() + interval '1 h',
                  objected_at = now() + interval '1 h' where set_name = ?""", set);
        DATABASE.update(
                "insert into ledger.leases values (?, 'dead', now() + interval '61 min', now() + interval '1 h')",
                ReplicaStatuses.leaseOf(set));
        ReplicaStatus replicaStatus = copy.replicaStatus();
        assertThat(replicaStatus.node()).isNull();
        assertThat(replicaStatus.sinceHeard()).isGreaterThan(Duration.ofMinutes(30));
        assertThat(replicaStatus.ready()).isFalse();
        assertThat(replicaStatus.damageReported()).isFalse();
    }

    @Test
    void aClaimNeedsAHigherEpochAndFencesTheOneBefore() {
        assertThat(copy.claim(5)).isEmpty();
        assertThat(copy.claim(4)).isEmpty();
        assertThat(copy.claim(6)).isPresent();
        assertThat(copy.stage(first)).isFalse();
        assertThat(copy.commit(first)).isFalse();
        assertThat(copy.head(5)).isEmpty();
        assertThat(copy.commitStaged(5)).isEmpty();
        assertThat(copy.makeAlone(5)).isFalse();
    }

    @Test
    void stagingPromotesTheBatchThatItFollowsAndOverwritesAnyOther() {
        assertThat(copy.stage(rival)).isTrue();
        assertThat(copy.stage(batch(5, first.end(), 3)))
                .as("the same seq, another hash")
                .isFalse();
        assertThat(copy.stage(first)).isTrue();
        copy.promote(rival.hash());
        assertThat(log()).isEmpty();

        Batch second = batch(5, first.end(), 3);
        assertThat(copy.stage(second)).isTrue();
        assertThat(log()).containsExactly(first.hash());
        assertThat(copy.commitStaged(5)).get().returns(second.end(), LogHead::position);
        assertThat(log()).containsExactly(first.hash(), second.hash());
    }

    @Test
    void everyAppendChecksTheChainAndDiscardsTheStagedBatch() {
        Batch second = batch(5, first.end(), 3);
        Batch third = batch(5, second.end(), 4);
        copy.stage(rival);
        assertThat(copy.append(1, List.of(second))).isFalse();
        assertThat(copy.append(2, List.of(first))).isFalse();
        assertThat(copy.append(1, List.of(first, second))).isTrue();
        assertThat(copy.state().staged()).isNull();

        copy.stage(batch(5, second.end(), 5));
        assertThat(copy.commit(rival)).isFalse();
        assertThat(copy.commit(third)).isTrue();
        assertThat(copy.commitStaged(5)).get().returns(third.end(), LogHead::position);
        assertThat(log()).containsExactly(first.hash(), second.hash(), third.hash());
    }

    @Test
    void aSuspectCopyRefusesEverythingUntilItIsReadmittedAsItWasSeen() {
        Batch second = batch(5, first.end(), 3);
        copy.commit(first);
        copy.stage(second);
        copy.makeAlone(5);
        copy.distrustBelow(5);
        assertThat(copy.state().suspect()).isFalse();
        copy.distrustBelow(6);

        assertThat(copy.claim(6)).isEmpty();
        assertThat(copy.claimAlone(6)).isFalse();
        assertThat(copy.head(5)).isEmpty();
        assertThat(copy.commitStaged(5)).isEmpty();
        assertThat(copy.stage(second) || copy.commit(second) || copy.append(1, List.of(second)))
                .isFalse();
        assertThat(copy.page(1, 0)).isEmpty();
        copy.promote(second.hash());
        copy.readmit(new ReplicaState("another", true, true, 5, 1, first.end(), null, Set.of()), 9);
        assertThat(copy.state().suspect()).isTrue();

        copy.readmit(copy.state(), 9);
        assertThat(copy.commitStaged(9)).get().returns(first.end(), LogHead::position);
        assertThat(copy.claimAlone(10)).isFalse();
    }

    @Test
    void anyOtherClaimEndsTheRightToWriteAlone() {
        copy.makeAlone(5);
        assertThat(copy.claimAlone(6)).isTrue();
        assertThat(copy.claim(7)).isPresent();
        assertThat(copy.claimAlone(8)).isFalse();
    }

    @Test
    void theWitnessGrantsOneCityAtATimeAndIgnoresALateRelease() {
        Witness witness = new PostgresWitness(DATABASE, set);
        assertThat(witness.read()).isEmpty();
        assertThat(witness.grant(new WitnessRecord(1, 5, "a")))
                .as("with no record")
                .isFalse();
        witness.record(new WitnessRecord(1, 5, null));
        assertThat(witness.grant(new WitnessRecord(1, 5, "a"))).isFalse();
        assertThat(witness.grant(new WitnessRecord(1, 6, "a"))).isTrue();
        assertThat(witness.grant(new WitnessRecord(1, 8, "a"))).isTrue();
        witness.record(new WitnessRecord(1, 7, null));
        assertThat(witness.grant(new WitnessRecord(1, 9, "b"))).isFalse();
        assertThat(witness.grant(new WitnessRecord(2, 9, "a"))).isFalse();
        witness.record(new WitnessRecord(1, 9, null));
        assertThat(witness.grant(new WitnessRecord(1, 10, "b"))).isTrue();

        DATABASE.update("update twinbook_verdicts set trusted_in = 'before a restore' where set_name = ?", set);
        assertThat(witness.read()).isEmpty();
        assertThat(witness.grant(new WitnessRecord(1, 11, "b"))).isFalse();
    }
}
