package dev.twinbook.replication.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class SimulationTest {
    /** For a long run: {@code -Dsimulation.seeds=1000000}. */
    private static final long SEEDS = Long.getLong("simulation.seeds", 2_000);

    private static final long SEEDS_TO_FIND_A_WEAKNESS = 20_000;

    @ParameterizedTest
    @EnumSource
    void aSetKeepsItsPromisesThroughEveryFault(Variant variant) {
        long seeds = variant == Variant.SYNC ? SEEDS : SEEDS / 4;
        long acknowledged = 0;
        for (long seed = 0; seed < seeds; seed++) {
            try {
                acknowledged += new Simulation(seed, variant, null).run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(acknowledged).as("batches acknowledged among the faults").isGreaterThan(3 * seeds);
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
            new Simulation(seed, weakness.variant, weakness).run();
            return false;
        } catch (AssertionError e) {
            return Promises.BROKEN.contains(e.getMessage());
        }
    }
}
