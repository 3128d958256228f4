package dev.twinbook.gateway.protection;

import dev.twinbook.gateway.http.EventLoopLag;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.schemas.EnumNames;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what to refuse, by how long it would wait: for the event loop, or for a Set's writer. */
public final class Overload implements AutoCloseable {
    /**
     * @param strained whether the node has been overloaded for a while, and not calm since
     * @param longestWaitMillis of the oldest command that is under way
     * @param refused requests since the node started
     */
    public record Status(boolean strained, long longestWaitMillis, Map<String, Long> refused) {}

    /** About one batch of commands. A lap with less work is no overload, however long it takes. */
    private static final double LAP_ALWAYS_ALLOWED_BYTES = 2 << 20;
    /** A request waits for one lap to be read, and its answer for up to two more. */
    private static final int LAPS_A_WAIT = 3;

    private static final int CALM_TICKS = (int) Duration.ofSeconds(3).dividedBy(SetQueue.TICK);
    /** So a second of overload strains a node, and so does overload for over a quarter of the time. */
    private static final int STRAIN_A_TICK = 3;

    private static final Logger LOG = LoggerFactory.getLogger(Overload.class);

    private final Duration maxWait;
    private final SetDirectory sets;
    private final Function<String, CallCounter> traffic;
    private final Predicate<String> writtenHere;
    private final Map<String, SetQueue> queues = new ConcurrentHashMap<>();
    private final List<Counter> refusals;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("overload", true));
    private volatile double ownPressure;
    private volatile boolean anySetIsSlow;
    private volatile boolean lapWasLong;
    private volatile boolean strained;
    private int strain;

    /** @param traffic this node's commands, by Set */
    @SuppressWarnings("FutureReturnValueIgnored")
    public Overload(
            Duration maxWait,
            SetDirectory sets,
            Function<String, CallCounter> traffic,
            Predicate<String> writtenHere,
            MeterRegistry meters) {
        this.maxWait = maxWait;
        this.sets = sets;
        this.traffic = traffic;
        this.writtenHere = writtenHere;
        refusals = Stream.of(Priority.values())
                .map(priority -> Counter.builder("twinbook.shed")
                        .description("Requests refused, wholly or in part, because they would have waited too long")
                        .tag("priority", EnumNames.of(priority))
                        .register(meters))
                .toList();
        Gauge.builder("twinbook.strained", () -> strained ? 1 : 0)
                .description("1 while overload has turned off what is not vital")
                .register(meters);
        timer.scheduleWithFixedDelay(this::tick, 0, SetQueue.TICK.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void tick() {
        long now = System.nanoTime();
        double own = 0;
        boolean slow = false;
        for (SetSpec set : sets.all()) {
            SetQueue queue =
                    queues.computeIfAbsent(set.name(), name -> new SetQueue(traffic.apply(name), maxWait, now));
            queue.tick(now);
            slow |= queue.oldestNanos() > maxWait.toNanos() / 4;
            if (queue.isMoving() && queue.pressure() > own && writtenHere.test(set.name())) {
                own = queue.pressure();
            }
        }
        ownPressure = own;
        anySetIsSlow = slow;
        noteStrain(own >= Priority.REPORT.shedFrom || lapWasLong);
        lapWasLong = false;
    }

    private void noteStrain(boolean overloaded) {
        strain = overloaded ? Math.min(CALM_TICKS, strain + STRAIN_A_TICK) : Math.max(0, strain - 1);
        if (strain == (strained ? 0 : CALM_TICKS)) {
            strained = strain > 0;
            LOG.warn(strained ? "this node is overloaded, and turns off what is not vital" : "the overload is over");
        }
    }

    /** To be asked on the lap's own loop. */
    boolean loopRefuses(Priority priority, EventLoopLag lag) {
        boolean refuses = lag.bytes() >= priority.shedFrom * LAP_ALWAYS_ALLOWED_BYTES
                && lag.nanos() * LAPS_A_WAIT >= priority.shedFrom * maxWait.toNanos();
        if (refuses) {
            lapWasLong = true;
        }
        return refuses;
    }

    /** For a call that is no command: it would take the processor from this node's writers. */
    boolean nodeRefuses(Priority priority) {
        return ownPressure >= priority.shedFrom;
    }

    /** While this is false, no Set refuses anything. */
    boolean anySetIsSlow() {
        return anySetIsSlow;
    }

    boolean setRefuses(Priority priority, String set) {
        SetQueue queue = queues.get(set);
        return queue != null && queue.pressure() >= priority.shedFrom;
    }

    boolean isMoving(String set) {
        SetQueue queue = queues.get(set);
        return queue != null && queue.isMoving();
    }

    void refused(Priority priority) {
        refusals.get(priority.ordinal()).increment();
    }

    public boolean isStrained() {
        return strained;
    }

    public Status status() {
        Map<String, Long> refused = new LinkedHashMap<>();
        for (Priority priority : Priority.values()) {
            refused.put(EnumNames.of(priority), (long)
                    refusals.get(priority.ordinal()).count());
        }
        long oldestNanos =
                queues.values().stream().mapToLong(SetQueue::oldestNanos).max().orElse(0);
        return new Status(strained, TimeUnit.NANOSECONDS.toMillis(oldestNanos), refused);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
