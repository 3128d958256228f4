package dev.twinbook.ledger.writer;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** What a Set's writer reports. */
final class WriterMetrics {
    private final Counter events;
    private final Timer commits;
    private final AtomicReference<WriterWork> work = new AtomicReference<>(WriterWork.NONE);

    WriterMetrics(MeterRegistry registry, String set, Supplier<WriterStatus> status, Inbox inbox) {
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
        Gauge.builder("twinbook.writer.queued", inbox::waitingCommands)
                .description("Commands waiting for the writer")
                .tag("set", set)
                .register(registry);
    }

    WriterWork work() {
        return requireNonNull(work.get());
    }

    void committed(int eventCount, int requests, long decidingNanos, long nanos) {
        work.accumulateAndGet(
                new WriterWork(eventCount, requests, 1, decidingNanos + nanos, decidingNanos), WriterWork::plus);
        events.increment(eventCount);
        commits.record(nanos, TimeUnit.NANOSECONDS);
    }
}
