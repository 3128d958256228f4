package dev.twinbook.projections.freshness;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the rule against a model of a store, in simulated time. */
class StoreLagTest {
    private static final int TICK_MILLIS = 10;
    private static final int TICKS_A_SECOND = 1000 / TICK_MILLIS;
    private static final double WRITER_RATE = 170_000;

    /** Nodes that send as much as they may, and a store that is written as the projections write it. */
    private static final class City {
        final Random random;
        final List<StoreLag> nodes;
        final double[] rates;
        final List<Long> headAtTick = new ArrayList<>(List.of(0L));
        final int intervalTicks;
        double storeRate;
        double singlesRate;
        double eventsACommand = 1;
        boolean down;
        boolean stuck;
        double head;
        long stored;
        long writingUpTo;
        int writeEndsAt;
        int nextWriteAt;
        int firstLackingTick;
        double maxAgeSeconds;
        double minBulkRate;

        City(String store, double storeRate, int nodeCount, long seed) {
            boolean redis = store.equals("redis");
            Duration maxAge = redis ? LagMonitor.MAX_REDIS_AGE : LagMonitor.MAX_SQL_AGE;
            this.storeRate = storeRate;
            intervalTicks = redis ? 40 : 120;
            random = new Random(seed);
            nodes = IntStream.range(0, nodeCount)
                    .mapToObj(node -> new StoreLag(maxAge, 0))
                    .toList();
            rates = new double[nodeCount];
        }

        /** @return the events a second that were added to the log */
        double run(int seconds) {
            double before = head;
            maxAgeSeconds = 0;
            minBulkRate = Double.POSITIVE_INFINITY;
            for (int i = 0; i < seconds * TICKS_A_SECOND; i++) {
                tick(headAtTick.size());
            }
            return (head - before) / seconds;
        }

        private void tick(int tick) {
            double bulk = 0;
            for (int node = 0; node < rates.length; node++) {
                if ((tick + 3 * node) % 10 == 0) {
                    poll(node, 1_000_000L * tick * TICK_MILLIS);
                }
                bulk += rates[node];
            }
            head += tick < TICKS_A_SECOND / 2
                    ? 0
                    : (Math.min(WRITER_RATE, bulk * eventsACommand) + singlesRate) / TICKS_A_SECOND;
            headAtTick.add((long) head);
            if (!down && !stuck) {
                write(tick);
            }
            while (firstLackingTick < tick && headAtTick.get(firstLackingTick) <= stored) {
                firstLackingTick++;
            }
            maxAgeSeconds = Math.max(maxAgeSeconds, (tick - firstLackingTick) / (double) TICKS_A_SECOND);
        }

        private void poll(int node, long nanos) {
            StoreLag lag = nodes.get(node);
            if (down) {
                lag.observeDown(nanos, (long) head);
            } else {
                lag.observe(nanos, (long) head, stored);
            }
            rates[node] = lag.bulkRate();
            minBulkRate = Math.min(minBulkRate, rates[node]);
        }

        private void write(int tick) {
            if (tick >= writeEndsAt) {
                stored = writingUpTo;
                long inKafka = headAtTick.get(Math.max(0, tick - 5));
                long maxEvents =
                        stored == 0 ? 2_000 : (long) Math.min(200_000, storeRate * 3 * intervalTicks / TICKS_A_SECOND);
                if (tick >= nextWriteAt || inKafka >= stored + maxEvents) {
                    writingUpTo = Math.min(inKafka, stored + maxEvents);
                    long events = writingUpTo - stored;
                    writeEndsAt =
                            tick + (int) (events * TICKS_A_SECOND / storeRate * (0.8 + 0.4 * random.nextDouble()));
                    nextWriteAt = tick + (int) Math.min(intervalTicks, events / 100);
                }
            }
        }

        StoreState state() {
            return nodes.get(0).status("store", "set").state();
        }
    }

    @ParameterizedTest
    @CsvSource({"redis, 2", "sql, 5"})
    void anyLastingLoadKeepsTheStoreFreshAndBusy(String store, double maxAgeSeconds) {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            double storeRate = List.of(3_000, 20_000, 55_000, 120_000).get(seed % 4);
            City city = new City(store, storeRate, 1 + random.nextInt(3), seed);
            city.singlesRate = storeRate * random.nextInt(3) / 4;
            city.eventsACommand = 1 + random.nextInt(2);
            city.run(storeRate < 50_000 ? 60 : 0);
            assertThat(city.run(90)).as("the rate with seed %s", seed).isGreaterThan(0.85 * storeRate);
            assertThat(city.maxAgeSeconds).as("the age with seed %s", seed).isLessThan(maxAgeSeconds);
        }
    }

    @ParameterizedTest
    @CsvSource({"redis", "sql"})
    void aStoreThatKeepsUpCostsNoThroughput(String store) {
        City city = new City(store, 500_000, 1, 1);
        assertThat(city.run(90)).isGreaterThan(0.97 * WRITER_RATE);
    }

    @ParameterizedTest
    @CsvSource({"redis, 2, down", "sql, 5, down", "redis, 2, stuck", "sql, 5, stuck"})
    void aStoreThatStandsStillSlowsNobodyAndIsFreshAgainUnderFullLoad(String store, double maxAge, String fault) {
        City city = new City(store, 55_000, 1, 1);
        city.run(20);
        city.down = fault.equals("down");
        city.stuck = !city.down;
        city.run(city.down ? 1 : 8);
        long lagBefore = city.nodes.get(0).status(store, "set").lag();

        assertThat(city.run(5)).isGreaterThan(0.99 * WRITER_RATE);
        LagMonitor.Status status = city.nodes.get(0).status(store, "set");
        assertThat(status.state()).isEqualTo(city.down ? StoreState.DOWN : StoreState.STUCK);
        assertThat(status.lag()).isGreaterThan(lagBefore + 800_000);
        assertThat(status.ageMillis() / 1000.0).isBetween(city.maxAgeSeconds - 0.3, city.maxAgeSeconds + 0.3);

        city.down = false;
        city.stuck = false;
        city.run(10);
        assertThat(city.run(20)).as("while it catches up").isBetween(20_000.0, 40_000.0);
        assertThat(city.state()).isEqualTo(StoreState.CATCHING_UP);
        city.run(90);
        city.run(30);
        assertThat(city.maxAgeSeconds).isLessThan(maxAge);
    }

    @Test
    void bulkWorkGoesOnWhileSinglePaymentsAloneOutrunTheStore() {
        City city = new City("redis", 20_000, 1, 1);
        city.singlesRate = 25_000;
        city.run(30);
        assertThat(city.maxAgeSeconds).isGreaterThan(2);
        assertThat(city.minBulkRate).isEqualTo(200);
    }

    @Test
    void aRefillSlowsNobody() {
        City city = new City("sql", 55_000, 1, 1);
        city.run(30);
        city.stored = 0;
        city.writingUpTo = 0;
        city.run(1);
        city.run(20);
        assertThat(city.state()).isEqualTo(StoreState.REFILLING);
        assertThat(city.minBulkRate).isInfinite();
    }
}
