package dev.twinbook.admin.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.runtime.time.MonotonicTime;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code GET /v1/traffic}: the last minutes of throughput and latency, so that a page that opens has a past to draw. */
public final class TrafficApi implements Api {
    /**
     * One second. A latency is a mean, and null where nothing was timed.
     *
     * @param events committed in all Sets and cities; the rest is of this node
     */
    private record Sample(
            Instant time,
            long events,
            long replies,
            @Nullable Double requestMillis,
            @Nullable Double commitMillis) {}

    private record Timed(long count, double millis) {
        static Timed of(Collection<Timer> timers) {
            return new Timed(
                    timers.stream().mapToLong(Timer::count).sum(),
                    timers.stream()
                            .mapToDouble(timer -> timer.totalTime(TimeUnit.MILLISECONDS))
                            .sum());
        }

        @Nullable
        Double meanSince(Timed before) {
            return count == before.count
                    ? null
                    : Math.round(1000 * (millis - before.millis) / (count - before.count)) / 1000.0;
        }
    }

    private record Totals(MonotonicTime time, Map<String, Long> seqs, double replies, Timed requests, Timed commits) {}

    public static final Duration EVERY = Duration.ofSeconds(1);
    private static final int KEPT = 300;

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
        routes.get("/v1/traffic", Scope.READ, call -> completedFuture(Answer.json(Map.of("samples", samples))));
    }

    /** One thread repeats this, with a pause of {@link #EVERY}. */
    public void sample() {
        Totals now = new Totals(
                MonotonicTime.now(),
                seqs.get(),
                meters.find("twinbook.replies").counters().stream()
                        .mapToDouble(Counter::count)
                        .sum(),
                Timed.of(HttpPort.requestTimers("payments", meters)),
                Timed.of(meters.find("twinbook.writer.commit").timers()));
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
        return new Sample(
                Instant.ofEpochMilli(System.currentTimeMillis()),
                Math.round(events / seconds),
                Math.round((now.replies() - before.replies()) / seconds),
                now.requests().meanSince(before.requests()),
                now.commits().meanSince(before.commits()));
    }
}
