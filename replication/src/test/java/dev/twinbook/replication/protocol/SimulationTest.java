package dev.twinbook.replication.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class SimulationTest {
    /** For a long run: {@code -Dsimulation.seeds=1000000}. */
    private static final long SEEDS = Long.getLong("simulation.seeds", 2_000);

    private static final long SEEDS_TO_FIND_A_WEAKNESS = 50_000;

    @Test
    void aSyncSetKeepsItsPromisesThroughEveryFault() {
        runAll(SEEDS, false);
    }

    @Test
    void anAsyncSetMovesWithoutLossThroughEveryFault() {
        runAll(SEEDS / 4, true);
    }

    private static void runAll(long seeds, boolean async) {
        long acknowledged = 0;
        for (long seed = 0; seed < seeds; seed++) {
            try {
                acknowledged += new Simulation(seed, async, null).run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(acknowledged).as("batches acknowledged among the faults").isGreaterThan(5 * seeds);
    }

    @ParameterizedTest
    @EnumSource
    void aWeakenedRuleIsFound(Weakness weakness) {
        assertThat(LongStream.range(0, SEEDS_TO_FIND_A_WEAKNESS).anyMatch(seed -> losesMoney(seed, weakness)))
                .isTrue();
    }

    /** Merely getting stuck does not count. */
    private static boolean losesMoney(long seed, Weakness weakness) {
        try {
            new Simulation(seed, false, weakness).run();
            return false;
        } catch (AssertionError e) {
            return Set.of("the logs forked", "an acknowledged batch was lost", "a fresh read was stale")
                    .contains(e.getMessage());
        }
    }
}
