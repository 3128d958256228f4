package dev.twinbook.app.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.time.MonotonicTime;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Shows how far a job's steps have got, and the time left. A step that ends quickly is never shown. */
public final class ProgressLines implements Progress {
    private record Seen(MonotonicTime first, long firstDone, MonotonicTime shown) {}

    private static final Duration SHOW_EVERY = Duration.ofSeconds(2);

    private final PrintWriter err;
    private final Map<String, Seen> steps = new HashMap<>();

    public ProgressLines(PrintWriter err) {
        this.err = err;
    }

    void show(JsonNode progress) {
        at(
                progress.path("step").asText(),
                progress.path("done").asLong(),
                progress.path("total").asLong());
    }

    @Override
    public synchronized void at(String step, long done, long total) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        MonotonicTime now = MonotonicTime.now();
        Seen seen = steps.get(step);
        if (seen == null || done < seen.firstDone()) {
            steps.put(step, new Seen(now, done, now));
        } else if (seen.shown().isOlderThan(SHOW_EVERY)) {
            steps.put(step, new Seen(seen.first(), seen.firstDone(), now));
            err.println(describe(
                    step,
                    done,
                    total,
                    (done - seen.firstDone()) * 1e9 / now.since(seen.first()).toNanos()));
        }
    }

    static String describe(String step, long done, long total, double perSecond) {
        if (total <= 0) {
            return done > 0 ? String.format(Locale.ROOT, "%s: %,d so far", step, done) : step + " ...";
        }
        String left = perSecond > 0 && done < total
                ? ", about " + (long) Math.ceil((total - done) / perSecond) + " s left"
                : "";
        return String.format(Locale.ROOT, "%s: %,d of %,d%s", step, done, total, left);
    }
}
