package dev.twinbook.runtime.watchdog;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Restarts a Kafka client when the machine's clock is set back. Those clients time their heartbeats, retries and polls
 * by the wall clock and take no other, so they would stand still until it had caught up.
 */
public final class ClockWatch implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** A shorter delay costs less than a restart. */
    private static final Duration MAX_SETBACK = Duration.ofSeconds(2);

    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "clock-watch");
        thread.setDaemon(true);
        return thread;
    });

    private final String client;
    private final Runnable restart;
    private final InstantSource clock;
    private final ScheduledFuture<?> polls;
    private Instant lastRead;
    private MonotonicTime lastReadAt;

    /** @param restart runs on a thread that all watches share */
    public ClockWatch(String client, Runnable restart) {
        this(client, restart, InstantSource.system());
    }

    ClockWatch(String client, Runnable restart, InstantSource clock) {
        this.client = client;
        this.restart = restart;
        this.clock = clock;
        lastRead = clock.instant();
        lastReadAt = MonotonicTime.now();
        long millis = POLL_INTERVAL.toMillis();
        polls = TIMER.scheduleWithFixedDelay(this::poll, millis, millis, TimeUnit.MILLISECONDS);
    }

    /** The clocks are read in such an order that a pause between two reads never looks like a setback. */
    synchronized void poll() {
        Instant expected = lastRead.plus(lastReadAt.age());
        lastRead = clock.instant();
        lastReadAt = MonotonicTime.now();
        Duration setback = Duration.between(lastRead, expected);
        if (setback.compareTo(MAX_SETBACK) > 0) {
            LoggerFactory.getLogger(ClockWatch.class)
                    .warn("the clock was set back by {} ms, so {} starts anew", setback.toMillis(), client);
            restart.run();
        }
    }

    @Override
    public void close() {
        polls.cancel(false);
    }
}
