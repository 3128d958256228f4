package dev.twinbook.projections.stream;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.projections.store.HeadPosition;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.FailureLog;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the stream's place in a city without Kafka. The node that holds the lease projects every Set. It only tells the
 * projectors where each log ends, and they read the log's table as they do while Kafka is down.
 */
final class LogPoller implements EventSource {
    private static final Duration LEASE = Duration.ofSeconds(3);
    private static final Duration POLL_WHILE_BUSY = Duration.ofMillis(20);
    private static final Duration POLL_WHILE_IDLE = Duration.ofMillis(200);
    private static final Duration IDLE_AFTER = Duration.ofSeconds(5);
    private static final Duration POLL_LEASE = Duration.ofMillis(500);

    private final Database log;
    private final SetDirectory directory;
    private final List<Projector> projectors;
    private final Lease lease;
    private final FailureLog failures = new FailureLog("the projections");
    private final Map<String, HeadPosition> adopted = new HashMap<>();
    private final Loop loop;
    private MonotonicTime movedAt = MonotonicTime.now();
    private volatile boolean active;

    LogPoller(Database log, SetDirectory directory, String node, List<Projector> projectors) {
        this.log = log;
        this.directory = directory;
        this.projectors = projectors;
        lease = new Lease(log, "the projections", node, InstantSource.system(), LEASE);
        loop = Loop.watched("log-poller", this::step, lease::release);
        loop.start();
    }

    private Duration step() {
        try {
            active = lease.tryToKeep();
            if (active) {
                HeadPosition.all(log).stream()
                        .filter(head -> directory.has(head.set()))
                        .forEach(this::announce);
            } else {
                abandonAll();
            }
            failures.clear();
        } catch (RuntimeException e) {
            failures.report(e);
            active = false;
        }
        if (!active) {
            return POLL_LEASE;
        }
        return movedAt.isOlderThan(IDLE_AFTER) ? POLL_WHILE_IDLE : POLL_WHILE_BUSY;
    }

    private void announce(HeadPosition head) {
        HeadPosition before = adopted.put(head.set(), head);
        if (before == null) {
            projectors.forEach(projector -> projector.adopt(head.set()));
        } else if (!before.equals(head)) {
            movedAt = MonotonicTime.now();
            projectors.forEach(projector -> projector.want(head.set(), head.seq()));
        }
    }

    private void abandonAll() {
        adopted.keySet().forEach(set -> projectors.forEach(projector -> projector.abandon(set)));
        adopted.clear();
    }

    @Override
    public String state() {
        return active ? "reading_the_log" : "standby";
    }

    @Override
    public @Nullable String problem() {
        return failures.problem();
    }

    @Override
    public void close() {
        loop.close();
    }
}
