package dev.twinbook.admin.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.runtime.time.MonotonicTime;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code GET /v1/traffic}: the last minutes of throughput and latency, so that a page that opens has a past to draw. */
public final class TrafficApi implements Api {
    /**
     * One second. A latency is a mean unless it names a percentile, and null where nothing was timed.
     *
     * @param events committed in all Sets and cities; the rest is of this node
     */
    private record Sample(
            Instant time,
            long events,
            long replies,
            @Nullable Double requestMillis,
            @Nullable Double requestP50Millis,
            @Nullable Double requestP99Millis,
            @Nullable Double commitMillis,
            @Nullable Double commitP50Millis,
            @Nullable Double commitP99Millis) {}

    private record Totals(
            MonotonicTime time,
            Map<String, Long> seqs,
            double replies,
            LatencyCounts requests,
            LatencyCounts commits) {}

    public static final Duration EVERY = Duration.ofSeconds(1);
    private static final int KEPT = 300;
    private static final String COMMITS = "twinbook.writer.commit";

    /** From 0.1 ms to a minute, each a quarter more than the one before. */
    private static final double[] BUCKET_NANOS = DoubleStream.iterate(1e5, nanos -> nanos < 7e10, nanos -> nanos * 1.25)
            .map(nanos -> BigDecimal.valueOf(nanos).round(new MathContext(2)).doubleValue())
            .toArray();

    /** Gives the timers the buckets that percentiles need. A registry must have it before its first timer. */
    public static final MeterFilter BUCKETS = new MeterFilter() {
        @Override
        public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
            return id.getName().equals(COMMITS) || id.getName().equals("twinbook.http.requests")
                    ? DistributionStatisticConfig.builder()
                            .serviceLevelObjectives(BUCKET_NANOS)
                            .build()
                            .merge(config)
                    : config;
        }
    };

    private final Supplier<Map<String, Long>> seqs;
    private final MeterRegistry meters;
    private volatile List<Sample> samples = List.of();
    private @Nullable Totals last;

    /** @param seqs each Set's last seq, or 0 while that is unknown; it must be quick */
    public TrafficApi(Supplier<Map<String, Long>> seqs, MeterRegistry meters) {
        this.seqs = seqs;
        this.meters = meters;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get(
                "/v1/traffic", Scope.READ_OR_OPERATE, call -> completedFuture(Answer.json(Map.of("samples", samples))));
    }

    /** One thread repeats this, with a pause of {@link #EVERY}. */
    public void sample() {
        Totals now = new Totals(
                MonotonicTime.now(),
                seqs.get(),
                meters.find("twinbook.replies").counters().stream()
                        .mapToDouble(Counter::count)
                        .sum(),
                LatencyCounts.of(HttpPort.requestTimers("payments", meters)),
                LatencyCounts.of(meters.find(COMMITS).timers()));
        if (last != null) {
            samples = Stream.concat(samples.stream().skip(samples.size() < KEPT ? 0 : 1), Stream.of(between(last, now)))
                    .toList();
        }
        last = now;
    }

    private static Sample between(Totals before, Totals now) {
        double seconds = now.time().since(before.time()).toNanos() / 1e9;
        // A Set's whole past would pass for one second's work when its seq first becomes known.
        long events = before.seqs().entrySet().stream()
                .filter(set -> set.getValue() > 0)
                .mapToLong(set -> Math.max(0, now.seqs().getOrDefault(set.getKey(), 0L) - set.getValue()))
                .sum();
        LatencyCounts requests = now.requests().since(before.requests());
        LatencyCounts commits = now.commits().since(before.commits());
        return new Sample(
                Instant.ofEpochMilli(System.currentTimeMillis()),
                Math.round(events / seconds),
                Math.round((now.replies() - before.replies()) / seconds),
                requests.mean(),
                requests.percentile(50),
                requests.percentile(99),
                commits.mean(),
                commits.percentile(50),
                commits.percentile(99));
    }
}
