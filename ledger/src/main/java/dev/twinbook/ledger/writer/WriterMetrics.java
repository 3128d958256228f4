package dev.twinbook.ledger.writer;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** What a Set's writer reports. */
final class WriterMetrics {
    private final Counter events;
    private final Timer commits;

    WriterMetrics(MeterRegistry registry, String set, Supplier<WriterStatus> status, WriterQueue queue) {
        events = Counter.builder("twinbook.writer.events")
                .description("Events committed by this node")
                .tag("set", set)
                .register(registry);
        commits = Timer.builder("twinbook.writer.commit")
                .description("Time to make a batch durable")
                .tag("set", set)
                .register(registry);
        Gauge.builder("twinbook.writer.active", () -> status.get().waiting() == null ? 1 : 0)
                .description("1 while this node writes the Set")
                .tag("set", set)
                .register(registry);
        Gauge.builder("twinbook.writer.seq", () -> status.get().seq())
                .description("The last event in this node's state")
                .tag("set", set)
                .register(registry);
        Gauge.builder("twinbook.writer.queued", queue::waitingCommands)
                .description("Commands waiting for the writer")
                .tag("set", set)
                .register(registry);
    }

    void committed(int eventCount, long nanos) {
        events.increment(eventCount);
        commits.record(nanos, TimeUnit.NANOSECONDS);
    }
}
