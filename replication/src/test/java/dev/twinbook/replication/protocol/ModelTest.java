package dev.twinbook.replication.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.replication.postgres.PostgresCopy;
import dev.twinbook.replication.postgres.PostgresWitness;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The simulation proves something of the product only if its stores answer as the SQL does. */
@Tag("slow")
class ModelTest {
    private static final int CALLS = 600;
    private static final Database DATABASE =
            new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 1, Duration.ofSeconds(20));

    private final Random random = new Random(7);
    private final List<Batch> batches = new ArrayList<>();

    @AfterAll
    static void close() {
        DATABASE.close();
    }

    @Test
    void aCopyInMemoryAnswersAsPostgresDoes() {
        new PostgresLog(DATABASE).install();
        MemoryReplica model = new MemoryReplica(new MemoryDatabase(), "a", null, (generation, batch) -> {});
        PostgresCopy real = new PostgresCopy(DATABASE, "s", "a");
        for (int i = 0; i < CALLS; i++) {
            Function<Replica, ?> call = anyCall(model.state());
            assertThat((Object) call.apply(real)).as("answer %d", i).isEqualTo(call.apply(model));
            assertThat(facts(real.state())).as("after call %d", i).isEqualTo(facts(model.state()));
            assertThat(real.replicaStatus().claimedBy())
                    .as("after call %d", i)
                    .isEqualTo(model.status().claimedBy());
        }
        assertThat(real.state().seq()).isGreaterThan(CALLS / 20);
    }

    private Function<Replica, ?> anyCall(ReplicaState now) {
        long epoch = Math.max(0, now.epoch() + (random.nextBoolean() ? 0 : random.nextInt(3) - 1));
        Batch batch = anyBatch(now, epoch);
        long generation = now.generation() + (random.nextInt(4) == 0 ? 1 : 0);
        long kept = Math.max(0, now.seq() - random.nextInt(2));
        return switch (random.nextInt(now.suspect() ? 17 : 15)) {
            case 0 -> copy -> copy.claim(epoch).map(ModelTest::facts);
            case 1 -> copy -> copy.claimAlone(epoch);
            case 2 -> copy -> copy.makeAlone(epoch);
            case 3 -> copy -> copy.head(epoch);
            case 4 -> copy -> copy.commitStaged(epoch);
            case 5, 6, 7 -> copy -> copy.stage(batch);
            case 8 -> copy -> copy.commit(batch);
            case 9 -> copy -> copy.append(generation, List.of(batch));
            case 10 -> silent(copy -> copy.promote(batch.previousHash()));
            case 11 -> silent(copy -> copy.distrustBelow(epoch));
            case 12 -> copy -> copy.startGeneration(generation, epoch + 1);
            case 13 ->
                copy -> copy.setAside(
                        now,
                        kept == 0 ? Position.START : copy.endOfBatchAt(kept).orElseThrow(),
                        generation);
            default -> silent(copy -> copy.readmit(copy.state(), epoch + 1));
        };
    }

    /** It follows the log's end, the staged batch, or one of the latest that were tried. */
    private Batch anyBatch(ReplicaState now, long epoch) {
        Position after = now.end();
        if (now.staged() != null && random.nextBoolean()) {
            after = new Position(now.seq() + 1, now.staged());
        } else if (!batches.isEmpty() && random.nextInt(4) == 0) {
            after = batches.get(Math.max(0, batches.size() - 1 - random.nextInt(5)))
                    .end();
        }
        Batch batch = Batch.seal("s", 1, epoch, Instant.ofEpochMilli(batches.size()), after, List.of(new byte[1]));
        batches.add(batch);
        return batch;
    }

    private static Function<Replica, ?> silent(Consumer<Replica> call) {
        return copy -> {
            call.accept(copy);
            return true;
        };
    }

    private static List<?> facts(ReplicaState state) {
        return Arrays.asList(
                state.suspect(), state.alone(), state.epoch(), state.generation(), state.end(), state.staged());
    }

    @Test
    void aWitnessInMemoryAnswersAsPostgresDoes() {
        Witness model = new MemoryWitness(null);
        Witness real = new PostgresWitness(DATABASE, "s");
        for (int i = 0; i < CALLS / 4; i++) {
            assertThat(real.read()).as("before call %d", i).isEqualTo(model.read());
            long epoch = model.read().map(WitnessRecord::epoch).orElse(1L) + random.nextInt(3) - 1;
            String city = random.nextBoolean() ? "a" : "b";
            long generation = 1L + i / 30 + random.nextInt(2);
            if (random.nextInt(3) > 0) {
                WitnessRecord solo = new WitnessRecord(generation, epoch, city);
                assertThat(real.grant(solo)).as("answer %d", i).isEqualTo(model.grant(solo));
            } else {
                List.of(real, model).forEach(witness -> witness.record(new WitnessRecord(generation, epoch, null)));
            }
        }
    }
}
