package dev.twinbook.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the scenarios of one run share: its settings, its baseline and its output. */
public final class BenchRun {
    public final Path folder;
    final Duration length;
    final long stored;

    private @Nullable Baseline baseline;

    public BenchRun(Path folder, Duration length, long stored) {
        this.folder = folder;
        this.length = length;
        this.stored = stored;
    }

    /** For what needs no long run, such as a latency. */
    Duration shortLength() {
        return Duration.ofSeconds(Math.min(length.toSeconds(), 15));
    }

    /** Measured when first asked for, which must be before anything else is started. */
    Baseline baseline() throws IOException, InterruptedException {
        if (baseline == null) {
            baseline = Baseline.measure(folder.resolve("baseline"));
            print("baseline, 100 a call", baseline.batched(), baseline.batched());
            print("baseline, one a call, 4 clients", baseline.single(), baseline.single());
        }
        return baseline;
    }

    BenchSandbox up(String... options) throws IOException {
        return new BenchSandbox(Files.createTempDirectory(folder, "sandbox"), List.of(options));
    }

    void print(String work, LoadResult measured, LoadResult against) {
        if (measured.latencies().getTotalCount() == 0) {
            print(work, measured.commands(), measured.time(), against);
            return;
        }
        print(
                work,
                "%,9.0f/s %5.2fx   p50 %7.2f ms   p99 %7.2f ms",
                measured.rate(),
                measured.rate() / against.rate(),
                measured.millisAt(50),
                measured.millisAt(99));
    }

    void print(String work, long commands, Duration time, LoadResult against) {
        double rate = commands / seconds(time);
        print(work, "%,9.0f/s %5.2fx", rate, rate / against.rate());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public void print(String work, String format, Object... figures) {
        System.out.printf(Locale.ROOT, "%-52s %s%n", work, String.format(Locale.ROOT, format, figures));
    }

    public static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }

    public static void require(boolean holds, String claim) {
        if (!holds) {
            throw new IllegalStateException("expected that " + claim);
        }
    }
}
