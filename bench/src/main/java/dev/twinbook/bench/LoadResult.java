package dev.twinbook.bench;

import java.time.Duration;
import org.HdrHistogram.Histogram;

/**
 * What a load did.
 *
 * @param latencies of whole requests, in microseconds
 */
record LoadResult(long commands, Duration time, Histogram latencies) {
    double rate() {
        return commands / BenchRun.seconds(time);
    }

    double millisAt(double percentile) {
        return latencies.getValueAtPercentile(percentile) / 1000.0;
    }
}
