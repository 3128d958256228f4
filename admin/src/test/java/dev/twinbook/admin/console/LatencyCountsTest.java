package dev.twinbook.admin.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LatencyCountsTest {
    @Test
    void percentilesAreOfAllTimersAndOnlyOfWhatIsNew() {
        MeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        meters.config().meterFilter(TrafficApi.BUCKETS);
        List<Timer> timers = List.of(
                meters.timer("twinbook.writer.commit", "set", "a"), meters.timer("twinbook.writer.commit", "set", "b"));
        Random random = new Random(3);
        for (int round = 0; round < 50; round++) {
            LatencyCounts before = LatencyCounts.of(timers);
            assertThat(LatencyCounts.of(timers).since(before).percentile(50)).isNull();
            long[] micros = random.doubles(1_000, 5, 17)
                    .mapToLong(exponent -> (long) Math.exp(exponent))
                    .sorted()
                    .toArray();
            for (long time : micros) {
                timers.get(random.nextInt(2)).record(Duration.ofNanos(time * 1_000));
            }

            LatencyCounts added = LatencyCounts.of(timers).since(before);

            assertThat(added.percentile(50)).isCloseTo(micros[499] / 1000.0, withinPercentage(30));
            assertThat(added.percentile(99)).isCloseTo(micros[989] / 1000.0, withinPercentage(30));
        }
    }
}
