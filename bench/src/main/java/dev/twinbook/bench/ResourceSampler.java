package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.app.client.HttpCalls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Samples what a node could leak, until it is closed. */
final class ResourceSampler implements AutoCloseable {
    private static final Duration EVERY = Duration.ofSeconds(2);
    private static final String SLOT_BYTES =
            "select coalesce(max(pg_current_wal_lsn() - restart_lsn), 0) from pg_replication_slots";

    private final LongSummaryStatistics resident = new LongSummaryStatistics();
    private final LongSummaryStatistics oldHeap = new LongSummaryStatistics();
    private final LongSummaryStatistics threads = new LongSummaryStatistics();
    private final LongSummaryStatistics files = new LongSummaryStatistics();
    private final LongSummaryStatistics slot = new LongSummaryStatistics();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> sampling;

    ResourceSampler(BenchSandbox product, String city) {
        sampling = timer.scheduleAtFixedRate(() -> sample(product, city), 0, EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void sample(BenchSandbox product, String city) {
        String admin = product.addresses().city(city).path("admin").path(0).asText();
        try (InputStream page = new HttpCalls(
                                List.of(admin), product.addresses().token())
                        .download("/metrics")
                        .body();
                Connection sql = product.sql(city)) {
            List<String> metrics =
                    new String(page.readAllBytes(), UTF_8).lines().toList();
            resident.accept(product.residentBytes(city));
            oldHeap.accept(metric(metrics, "jvm_memory_used_bytes{area=\"heap\",id=\"PS Old Gen\""));
            threads.accept(metric(metrics, "jvm_threads_live_threads"));
            files.accept(metric(metrics, "process_files_open_files"));
            slot.accept(BenchSandbox.number(sql, SLOT_BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long metric(List<String> metrics, String start) {
        String line = metrics.stream()
                .filter(each -> each.startsWith(start))
                .findFirst()
                .orElseThrow();
        return (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1));
    }

    /** The least of the old heap is what a full collection left. */
    synchronized String describe() {
        BenchRun.require(!sampling.isDone(), "every sample could be taken");
        return "at most %,d MiB, %d threads, %d files, %,d MiB behind the slot; old heap at least %d MiB"
                .formatted(
                        resident.getMax() >> 20,
                        threads.getMax(),
                        files.getMax(),
                        slot.getMax() >> 20,
                        oldHeap.getMin() >> 20);
    }

    @Override
    public void close() {
        timer.shutdown();
    }
}
