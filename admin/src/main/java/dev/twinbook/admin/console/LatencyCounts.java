package dev.twinbook.admin.console;

import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.distribution.CountAtBucket;
import io.micrometer.core.instrument.distribution.HistogramSnapshot;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What several timers with the same buckets have recorded. Counts can be added and subtracted, unlike percentiles.
 *
 * @param millis the sum of all times
 * @param upTo for each bucket's bound in milliseconds, how many took no longer
 */
record LatencyCounts(long count, double millis, NavigableMap<Double, Double> upTo) {
    static LatencyCounts of(Collection<Timer> timers) {
        long count = 0;
        double millis = 0;
        NavigableMap<Double, Double> upTo = new TreeMap<>();
        for (Timer timer : timers) {
            HistogramSnapshot snapshot = timer.takeSnapshot();
            count += snapshot.count();
            millis += snapshot.total(TimeUnit.MILLISECONDS);
            for (CountAtBucket bucket : snapshot.histogramCounts()) {
                upTo.merge(bucket.bucket(TimeUnit.MILLISECONDS), bucket.count(), Double::sum);
            }
        }
        return new LatencyCounts(count, millis, upTo);
    }

    LatencyCounts since(LatencyCounts before) {
        NavigableMap<Double, Double> added = new TreeMap<>(upTo);
        added.replaceAll((bound, total) -> total - before.upTo.getOrDefault(bound, 0.0));
        return new LatencyCounts(count - before.count, millis - before.millis, added);
    }

    /** Null if nothing was timed. */
    @Nullable
    Double mean() {
        return count == 0 ? null : rounded(millis / count);
    }

    /** Interpolates within the bucket that holds it. Null if nothing was timed. */
    @Nullable
    Double percentile(int percent) {
        double rank = upTo.isEmpty() ? 0 : upTo.lastEntry().getValue() * percent / 100;
        Map.Entry<Double, Double> lower = Map.entry(0.0, 0.0);
        for (Map.Entry<Double, Double> upper : upTo.entrySet()) {
            if (rank > 0 && upper.getValue() >= rank) {
                double share = (rank - lower.getValue()) / (upper.getValue() - lower.getValue());
                return rounded(lower.getKey() + share * (upper.getKey() - lower.getKey()));
            }
            lower = upper;
        }
        return null;
    }

    private static double rounded(double millis) {
        return Math.round(1000 * millis) / 1000.0;
    }
}
