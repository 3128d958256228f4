package dev.twinbook.runtime.watchdog;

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

    private record LastProgress(long rounds, int stillLooks) {}

    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final int CHECKS_PER_TIMEOUT = 10;
    /** The others call Kafka, which may take long to say that it is down. */
    private static final int TIMES_LONGER_UNLESS_VITAL = 4;

    private final Duration timeout;
    private final Supplier<Collection<Worker>> workers;
    private final MeterRegistry meters;
    private final Map<Worker, LastProgress> sightings = new HashMap<>();
    private final Map<String, Stall> stalls = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "workers-watchdog"));

    /** Polls are counted rather than time, so that a pause of the whole process makes no worker seem stuck. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public Watchdog(Duration timeout, Supplier<Collection<Worker>> workers, MeterRegistry meters) {
        this.timeout = timeout;
        this.workers = workers;
        this.meters = meters;
        long periodNanos = timeout.toNanos() / CHECKS_PER_TIMEOUT;
        timer.scheduleWithFixedDelay(this::checkAll, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
    }

    private void checkAll() {
        Set<Worker> running = Set.copyOf(workers.get());
        sightings.keySet().stream().filter(worker -> !running.contains(worker)).forEach(this::recovered);
        sightings.keySet().retainAll(running);
        for (Worker worker : running) {
            try {
                check(worker);
            } catch (RuntimeException e) {
                LOG.error("the watchdog could not see to {}", worker.name(), e);
            }
        }
    }

    private void check(Worker worker) {
        long rounds = worker.rounds();
        LastProgress last = sightings.get(worker);
        if (last == null) {
            // An alert sees the first restart only as a rise from zero.
            restartsOf(worker);
        }
        int stillLooks = last != null && last.rounds() == rounds ? last.stillLooks() + 1 : 0;
        sightings.put(worker, new LastProgress(rounds, stillLooks));
        int limit = CHECKS_PER_TIMEOUT * (worker.isVital() ? 1 : TIMES_LONGER_UNLESS_VITAL);
        if (stillLooks == 0) {
            recovered(worker);
        } else if (stillLooks % limit == 0) {
            restart(worker, timeout.multipliedBy(stillLooks).dividedBy(CHECKS_PER_TIMEOUT));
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
