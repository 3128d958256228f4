package dev.twinbook.ledger.watch;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds workers that make no progress, logs where they stand, and restarts them. */
public final class Watchdog implements AutoCloseable {
    /** A worker that has been restarted, or is about to be. */
    public record Stall(String worker, boolean stuck, long restarts, Instant lastRestart, String stuckAt) {}

    private record Sighting(long rounds, int stillLooks) {}

    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final int LOOKS_PER_PATIENCE = 10;
    /** The others call Kafka, which may take long to say that it is away. */
    private static final int TIMES_LONGER_UNLESS_VITAL = 4;

    private final Duration patience;
    private final Supplier<Collection<Worker>> workers;
    private final MeterRegistry meters;
    private final Map<Worker, Sighting> sightings = new HashMap<>();
    private final Map<String, Stall> stalls = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "workers-watchdog"));

    /** Looks are counted rather than time, so that a pause of the whole process accuses no worker. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public Watchdog(Duration patience, Supplier<Collection<Worker>> workers, MeterRegistry meters) {
        this.patience = patience;
        this.workers = workers;
        this.meters = meters;
        long periodNanos = patience.toNanos() / LOOKS_PER_PATIENCE;
        timer.scheduleWithFixedDelay(this::look, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
    }

    private void look() {
        Set<Worker> running = Set.copyOf(workers.get());
        sightings.keySet().stream().filter(worker -> !running.contains(worker)).forEach(this::recovered);
        sightings.keySet().retainAll(running);
        for (Worker worker : running) {
            try {
                lookAt(worker);
            } catch (RuntimeException e) {
                LOG.error("the watchdog could not see to {}", worker.name(), e);
            }
        }
    }

    private void lookAt(Worker worker) {
        long rounds = worker.rounds();
        Sighting last = sightings.get(worker);
        if (last == null) {
            // An alert sees the first restart only as a rise from zero.
            restartsOf(worker);
        }
        int stillLooks = last != null && last.rounds() == rounds ? last.stillLooks() + 1 : 0;
        sightings.put(worker, new Sighting(rounds, stillLooks));
        int limit = LOOKS_PER_PATIENCE * (worker.isVital() ? 1 : TIMES_LONGER_UNLESS_VITAL);
        if (stillLooks == 0) {
            recovered(worker);
        } else if (stillLooks % limit == 0) {
            restart(worker, patience.multipliedBy(stillLooks).dividedBy(LOOKS_PER_PATIENCE));
        }
    }

    private void recovered(Worker worker) {
        stalls.computeIfPresent(
                worker.name(), (name, was) -> new Stall(name, false, was.restarts(), was.lastRestart(), was.stuckAt()));
    }

    private void restart(Worker worker, Duration still) {
        List<String> frames = worker.threads().stream()
                .flatMap(thread -> Stream.of(thread.getStackTrace()))
                .map(StackTraceElement::toString)
                .toList();
        LOG.error(
                "{} has made no progress for {} ms, and is restarted. It stands\n\tat {}",
                worker.name(),
                still.toMillis(),
                String.join("\n\tat ", frames));
        String place = frames.stream()
                .filter(frame -> frame.contains("dev.twinbook."))
                .findFirst()
                .orElse("");
        stalls.compute(
                worker.name(),
                (name, was) -> new Stall(name, true, was == null ? 1 : was.restarts() + 1, Instant.now(), place));
        restartsOf(worker).increment();
        worker.restart();
    }

    private Counter restartsOf(Worker worker) {
        return meters.counter("twinbook.watchdog.restarts", "worker", worker.name());
    }

    public List<Stall> stalls() {
        return List.copyOf(stalls.values());
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
